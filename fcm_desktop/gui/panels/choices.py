"""Why Auto chose as it did, and the other good answers, each one click away."""

from functools import partial

from PySide6.QtWidgets import QWidget

from fcm_desktop.analysis.findings import Alternative
from fcm_desktop.analysis.result import Result
from fcm_desktop.analysis.settings import AUTO
from fcm_desktop.analysis.studies.stability import verdict
from fcm_desktop.data.prepare.features import Features
from fcm_desktop.engine.methods.plain import Plain
from fcm_desktop.gui.document.desk import Desk
from fcm_desktop.gui.widgets.builders import button, clear, column, label, row


class Choices(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._offered: tuple[Alternative, ...] = ()
        self._offered_for: Features | None = None
        self.why_method = label(kind="muted", wrap=True)
        self.plain = button("Use plain c-means", partial(self._use, Plain.key), "link")
        self.auto = button("Back to Auto", self._back_to_auto, "link")
        self._heading, self._buttons = label(kind="muted"), row(spacing=4)
        self.setLayout(
            column(
                self.why_method,
                row(self.plain, self.auto, None, spacing=14),
                self._heading,
                row(self._buttons, None),
                spacing=3,
            )
        )

    def show_for(self, result: Result | None) -> None:
        self.setVisible(result is not None)
        clear(self._buttons)
        if result is None:
            self._offered_for = None
            return
        findings, settings = result.findings, result.settings
        # They stay while the user tries them, though a given count has no alternatives.
        if findings.alternatives or result.features is not self._offered_for:
            self._offered, self._offered_for = findings.alternatives, result.features
        self.why_method.setText(findings.method_reason)
        self.why_method.setVisible(result.auto_changed_method)
        self.plain.setVisible(result.auto_changed_method)
        self.auto.setVisible(
            settings.method != AUTO or (bool(self._offered) and not settings.chooses_method)
        )
        own_kind = all(each.method == result.model.settings.method for each in self._offered)
        self._heading.setText("Other counts to try" if own_kind else "Or try round clusters")
        self._heading.setVisible(bool(self._offered))
        for each in self._offered:
            self._buttons.addWidget(self._button(each, result))

    def _button(self, alternative: Alternative, result: Result) -> QWidget:
        count, stability = alternative.clusters, alternative.stability
        tip = (
            f"Try {count} clusters. In halves of the rows, even its weakest cluster agrees "
            f"by {stability:.0%}."
        )
        made = button(
            f"{count} ({verdict(stability)})",
            partial(self._use, alternative.method, clusters=count),
            "small",
            tip,
        )
        made.setEnabled(
            (count, alternative.method) != (result.clusters, result.model.settings.method)
        )
        return made

    def _use(self, method: str, **changes: int) -> None:
        self._desk.change_settings("Choose a fit", False, method=method, **changes)

    def _back_to_auto(self) -> None:
        self._desk.change_settings("Back to Auto", method=AUTO, clusters=None, fuzziness=None)
