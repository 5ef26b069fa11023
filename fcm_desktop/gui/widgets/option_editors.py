"""A control for any declared option."""

import re
from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QEvent, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QValidator, QWheelEvent
from PySide6.QtWidgets import QCheckBox, QDoubleSpinBox, QLineEdit, QSlider, QWidget

from fcm_desktop.base.errors import UserError
from fcm_desktop.base.options import Option
from fcm_desktop.gui.widgets.builders import column, having, label, plain_tip, row
from fcm_desktop.gui.widgets.controls import Chooser, Entry, is_undo_key


class OptionEditor(QWidget):
    """`edited` carries the new value; `refused`, the error in a typed one."""

    edited = Signal(object)
    refused = Signal(Exception)

    def __init__(self, option: Option) -> None:
        super().__init__()
        self.option, self._value = option, None
        self.control: Chooser | QCheckBox | QLineEdit
        if option.kind is bool:
            self.control = QCheckBox(option.label)
            self.control.clicked.connect(lambda checked: self.edited.emit(checked))
        elif option.choices:
            self.control = Chooser(option.label, self.edited.emit, self._choices(None))
        else:
            self.control = Entry()
            self.control.editingFinished.connect(self._parse)
        self.control.setAccessibleName(option.label)
        self.control.setAccessibleDescription(option.help)
        self.setLayout(row(self.control))
        self.set_reason("")

    def _choices(self, found: Any) -> dict[Any, str]:
        automatic = (
            f"Auto: {self.option.choices[found]}" if found in self.option.choices else "Auto"
        )
        return ({None: automatic} if self.option.automatic else {}) | dict[Any, str](
            self.option.choices
        )

    def show_value(self, value: Any, found: Any = None) -> None:
        """`found` is what an automatic value came to."""
        changed, self._value = value != self._value, value
        if isinstance(self.control, QCheckBox):
            self.control.setChecked(value)
        elif isinstance(self.control, Chooser):
            self.control.offer(self._choices(found))
            self.control.show_key(value)
        else:
            if changed or not self.control.isModified():
                self.control.setText("" if value is None else f"{value:.12g}")
            self.control.setPlaceholderText("Auto" if found is None else f"Auto: {found:.4g}")

    def set_reason(self, reason: str) -> None:
        """Disable the control, if there is a reason that it does not apply."""
        self.control.setEnabled(not reason)
        self.setToolTip(plain_tip(reason or self.option.help))

    def _parse(self) -> None:
        assert isinstance(self.control, QLineEdit)
        if not self.control.isModified():
            return
        self.control.setModified(False)
        text = self.control.text().strip()
        try:
            value = self.option.parse(_plain_number(text, self.option.kind) or "auto")
        except UserError as error:
            self.show_value(self._value)
            self.refused.emit(error)
        else:
            self.edited.emit(value)


def _plain_number(text: str, kind: type) -> str:
    """Either mark is a decimal one in a fraction, and groups thousands in a whole number."""
    return text.replace(",", ".") if kind is float else re.sub(r"[.,](?=\d{3}\b)", "", text)


class _Slider(QSlider):
    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class Spin(QDoubleSpinBox):
    def event(self, event: QEvent) -> bool:
        return False if is_undo_key(event) else super().event(event)

    def textFromValue(self, value: float) -> str:
        return f"{value:.12g}".replace(".", self.locale().decimalPoint())

    def valueFromText(self, text: str) -> float:
        return super().valueFromText(self._with_own_mark(text))

    def validate(self, text: str, position: int) -> tuple[QValidator.State, str, int]:
        return super().validate(self._with_own_mark(text), position)

    def _with_own_mark(self, text: str) -> str:
        """Either mark is a decimal one. Qt would take the other for grouping, and 2.5 for 25."""
        return re.sub("[.,]", self.locale().decimalPoint(), text)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class DialEditor(QWidget):
    """A number with a slider over its usual range, and an Auto box that shows what was chosen."""

    def __init__(
        self,
        option: Option,
        ends: tuple[str, str],
        usual: tuple[float, float],
        step: float,
        edited: Callable[[Any, bool], object],
    ) -> None:
        super().__init__()
        self._step, self._edited, self._kind, self._dragged = step, edited, option.kind, False
        self.spin = having(
            Spin(), keyboardTracking=False, singleStep=step, decimals=0 if option.kind is int else 4
        )
        self.spin.setRange(option.low + 1e-4 * option.excludes_low, option.high)
        self.spin.setFixedWidth(72)
        self.spin.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.slider = having(_Slider(Qt.Orientation.Horizontal), pageStep=1)
        self.slider.setRange(*(round(end / step) for end in usual))
        self.auto = QCheckBox("Auto")
        for control, suffix in (
            (self.spin, ""),
            (self.slider, " slider"),
            (self.auto, ": automatic"),
        ):
            control.setAccessibleName(option.label + suffix)
        self.spin.valueChanged.connect(lambda value: edited(self._kind(value), False))
        self.slider.valueChanged.connect(self._slid)
        self.slider.sliderReleased.connect(self._released)
        self.auto.clicked.connect(
            lambda on: edited(None if on else self._kind(self.spin.value()), False)
        )
        heading = row(label(option.label, "heading"), None, self.auto, self.spin)
        self.setToolTip(plain_tip(option.help))
        self.setAccessibleDescription(option.help)
        self.setLayout(
            column(
                heading,
                row(label(ends[0], "muted"), self.slider, label(ends[1], "muted")),
                spacing=3,
            )
        )

    def show_value(self, value: float | None, found: float | None) -> None:
        self.auto.setChecked(value is None)
        shown = value or found or 2
        with QSignalBlocker(self.spin), QSignalBlocker(self.slider):
            if self.spin.value() != shown:
                self.spin.setValue(shown)
            self.slider.setValue(round(shown / self._step))

    def _slid(self, place: int) -> None:
        continues, self._dragged = self._dragged, self.slider.isSliderDown()
        self._edited(self._kind(round(place * self._step, 4)), continues)

    def _released(self) -> None:
        self._dragged = False
