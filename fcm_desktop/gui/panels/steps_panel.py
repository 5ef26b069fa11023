"""The shaping steps, and the app's offer of some."""

from functools import partial

import msgspec
from PySide6.QtCore import QRect, QSignalBlocker, Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QMenu, QWidget

from fcm_desktop.base.wording import shortened
from fcm_desktop.data.shape.offers import Offer, offer_for
from fcm_desktop.data.shape.step import shaped
from fcm_desktop.data.shape.steps import ShapingStep
from fcm_desktop.data.table import Table
from fcm_desktop.gui.dialogs.steps.dialog import FORMS, StepDialog
from fcm_desktop.gui.dialogs.steps.form import StepForm
from fcm_desktop.gui.document.desk import Desk
from fcm_desktop.gui.widgets.builders import (
    breakable,
    button,
    column,
    frame,
    having,
    label,
    menu_text,
    plain_tip,
    row,
    tool_button,
)

_TALLEST_LIST = 110


class StepsPanel(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._offer: Offer | None = None
        self._examined: Table | None = None
        self._declined: set[str] = set()
        self.menu = QMenu(self)
        for form in FORMS:
            self.menu.addAction(f"{form.title}…", partial(self.add_step, form))
        self.add = button(
            "Add a step", lambda: None, "link", "Keep rows, compute columns, summarize and more"
        )
        self.add.setMenu(self.menu)
        self.add.setAccessibleName("Add a step")
        self.list = having(QListWidget(), wordWrap=True)
        self.list.setAccessibleName("Steps; untick one to switch it off")
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.list.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.list.itemChanged.connect(self._switch)
        self.list.itemActivated.connect(lambda: self.edit_step())
        QShortcut(
            QKeySequence.StandardKey.Delete,
            self.list,
            self._remove,
            context=Qt.ShortcutContext.WidgetShortcut,
        )
        self.list.currentRowChanged.connect(lambda: self._enable_buttons())
        self.buttons = {
            "edit": tool_button("options", "Edit this step", self.edit_step),
            "up": tool_button("up", "Move it earlier", partial(self._move, -1)),
            "down": tool_button("down", "Move it later", partial(self._move, 1)),
            "remove": tool_button("close", "Remove it", self._remove),
        }
        self._offer_text, self.accept = label(wrap=True), button("", self._accept, "primary")
        self.accept.setMinimumWidth(40)
        self.accept.setObjectName("offer")
        decline = tool_button("close", "No, thanks", self._decline)
        self.offer_box = frame(
            column(row(self._offer_text, decline), self.accept, margin=6, spacing=4), "info"
        )
        self.offer_box.hide()
        heading = row(
            label("Steps", "heading"), None, *self.buttons.values(), 4, self.add, spacing=0
        )
        self.setLayout(column(heading, self.offer_box, self.list, spacing=4))
        desk.document.opened.connect(self._declined.clear)
        desk.document.changed.connect(self._refresh)

    @property
    def _steps(self) -> list[ShapingStep]:
        return list(self._desk.project.steps)

    def _refresh(self) -> None:
        steps, current, table = self._steps, self.list.currentRow(), self._desk.project.table
        current = current if current >= 0 and len(steps) <= self.list.count() else len(steps)
        with QSignalBlocker(self.list):
            self.list.clear()
            for step in steps:
                item = QListWidgetItem(breakable(shortened(step.sentence(), 200)), self.list)
                item.setToolTip(plain_tip(step.sentence()))
                item.setCheckState(Qt.CheckState.Checked if step.on else Qt.CheckState.Unchecked)
            self.list.setCurrentRow(min(current, len(steps) - 1))
        self.add.setText("Add" if steps else "Add a step")
        self.list.setVisible(bool(steps))
        room, metrics = QRect(0, 0, self.width() - 50, 0), self.list.fontMetrics()
        heights = (
            metrics.boundingRect(room, Qt.TextFlag.TextWordWrap, each.sentence()).height() + 4
            for each in steps
        )
        self.list.setFixedHeight(min(sum(heights) + 4, _TALLEST_LIST))
        self._enable_buttons()
        if table is not self._examined:
            self._examined = table
            self._show_offer(None)
            self._desk.jobs.start(self, partial(offer_for, table), self._show_offer, quiet=True)

    def _enable_buttons(self) -> None:
        for each in self.buttons.values():
            each.setVisible(self.list.count() > 0)
        place = self.list.currentRow()
        for name, enabled in (("up", place > 0), ("down", place < self.list.count() - 1)):
            if self.buttons[name].hasFocus() and not enabled:
                self.list.setFocus()  # Qt would move it on to Remove.
            self.buttons[name].setEnabled(enabled)

    def _show_offer(self, offer: Offer | None) -> None:
        self._offer = offer
        switched_off = any(not step.on for step in self._steps)  # It may be the one on offer.
        self.offer_box.setVisible(
            offer is not None and offer.action not in self._declined and not switched_off
        )
        if offer:
            self._offer_text.setText(breakable(offer.text))
            self.accept.setText(menu_text(shortened(offer.action, 32)))

    def _accept(self) -> None:
        if offer := self._offer:
            settings = {"scale": "rows"} if offer.compare_shapes else {}
            self._desk.change_steps("Add steps", [*self._steps, *offer.steps], **settings)

    def _decline(self) -> None:
        if self._offer:
            self._declined.add(self._offer.action)
        self.offer_box.hide()

    def add_step(self, form: type[StepForm]) -> None:
        self._ask(form, len(self._steps), None, self._desk.project.table)

    def edit_step(self) -> None:
        place, project = self.list.currentRow(), self._desk.project
        step = project.steps[place]
        form = next(each for each in FORMS if isinstance(step, each.kinds))
        self._desk.jobs.start(
            "shape",
            partial(shaped, project.source, project.steps[:place]),
            partial(self._ask, form, place, step),
        )

    def _ask(
        self, form: type[StepForm], place: int, earlier: ShapingStep | None, table: Table
    ) -> None:
        desk, steps = self._desk, self._steps
        made = form(table, desk.project.settings.uses, desk.jobs, earlier)
        dialog = StepDialog(self, made, "Change the step" if earlier else "Add the step")

        def accepted() -> None:
            assert dialog.step
            step = msgspec.structs.replace(dialog.step, on=earlier.on if earlier else True)
            changed = [*steps[:place], step, *steps[place + 1 :]]
            desk.change_steps("Change a step" if earlier else "Add a step", changed)

        dialog.accepted.connect(accepted)
        dialog.open()

    def _switch(self, item: QListWidgetItem) -> None:
        steps, place = self._steps, self.list.row(item)
        steps[place] = msgspec.structs.replace(
            steps[place], on=item.checkState() == Qt.CheckState.Checked
        )
        self._desk.change_steps("Switch a step", steps)

    def _move(self, by: int) -> None:
        steps, place = self._steps, self.list.currentRow()
        steps.insert(place + by, steps.pop(place))
        self.list.setCurrentRow(place + by)
        self._desk.change_steps("Move a step", steps)

    def _remove(self) -> None:
        steps = self._steps
        del steps[self.list.currentRow()]
        self._desk.change_steps("Remove a step", steps)
