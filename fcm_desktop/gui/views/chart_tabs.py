"""The tabs that show one of several charts."""

from functools import partial

import msgspec
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QButtonGroup, QStackedWidget

from fcm_desktop.analysis.explain.comparison import comparable_columns
from fcm_desktop.analysis.studies.catalog import COUNT_STUDY, Study
from fcm_desktop.data.table import Table
from fcm_desktop.figures.catalog import CHARTS, CHOOSE, COMPARE, Chart, Topic
from fcm_desktop.figures.charts.comparison import compared_column
from fcm_desktop.figures.charts.sweeps import counts_figure
from fcm_desktop.figures.figure import ChangeSettings, Figure, GoToStep, Pick, SelectRows
from fcm_desktop.gui.document.desk import Desk
from fcm_desktop.gui.views.chart_view import ChartView
from fcm_desktop.gui.views.tab import Tab
from fcm_desktop.gui.widgets.appearance import theme
from fcm_desktop.gui.widgets.builders import button, column, frame, label, row, scrolling
from fcm_desktop.gui.widgets.controls import Chooser


class ChartTab(Tab):
    def __init__(self, desk: Desk, topic: Topic) -> None:
        super().__init__(desk)
        charts = [chart for chart in CHARTS.values() if chart.topic is topic]
        self.chart = charts[0]
        self._asked: tuple[int, Study] | None = None
        self._shown_table: Table | None = None
        self.view = ChartView(topic.question)
        self.view.picked.connect(self._pick)
        self.message = label(wrap=True)
        self.message.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.run_button = button("Run it", self._study, "primary")
        waiting = column(
            None, self.message, row(None, self.run_button, None), None, spacing=12, margin=60
        )
        self._stack = QStackedWidget()
        self._stack.addWidget(scrolling(self.view))
        self._stack.addWidget(frame(waiting))
        self.buttons = {
            chart.key: button(chart.button, partial(self._turn_to, chart))
            for chart in charts
            if len(charts) > 1
        }
        group = QButtonGroup(self)
        for each in self.buttons.values():
            each.setCheckable(True)
            each.setChecked(not group.buttons())
            group.addButton(each)
        self.bar = row(*self.buttons.values(), None, spacing=4)
        self.verdict = label(wrap=True)
        self.verdict.hide()
        heading = label(topic.question, "heading")
        self.setLayout(column(heading, self.bar, self.verdict, self._stack, margin=8))
        desk.jobs.changed.connect(self._show_waiting)

    def _turn_to(self, chart: Chart) -> None:
        self.chart, self._asked = chart, None
        self.refresh()

    def _study(self) -> None:
        if self.chart.study:
            self.desk.fitter.study(self.chart.study)

    def chart_on_screen(self) -> Chart | None:
        return self.chart if self.view.figure else None

    def release(self) -> None:
        self.desk.jobs.drop(self)
        self._shown_table = None
        self.view.show_figure(None, theme())

    def refresh(self) -> None:
        scene = self.desk.scene
        if scene and scene.fitted:
            self.desk.jobs.start(self, partial(self.chart.build, scene), self._show, quiet=True)
        else:
            self._show(None)

    def _show(self, figure: Figure | None) -> None:
        result, study = self.desk.result, self.chart.study
        self.desk.jobs.drop(self)
        self._shown_table = result.table if result else None
        self.view.show_figure(figure, theme())
        self._stack.setCurrentIndex(0 if figure else 1)
        if not figure and result and study and not study.invitation:
            wanted = id(result.model), study
            if self._asked != wanted:  # A study that was cancelled stays so.
                self._asked = wanted
                self._study()
        self._show_waiting()

    def _show_waiting(self) -> None:
        if self._stack.currentIndex():
            fitter, study = self.desk.fitter, self.chart.study
            busy = fitter.fitting or self.desk.jobs.is_running(study)
            self.run_button.setVisible(not busy and fitter.settled and study is not None)
            idle_text = self._empty_text() if fitter.result else "There are no clusters yet."
            self.message.setText("Working…" if busy else idle_text)

    def _empty_text(self) -> str:
        study = self.chart.study
        return (
            study.invitation if study and study.invitation else "This has not been worked out yet."
        )

    def _pick(self, pick: Pick) -> None:
        match pick:
            case ChangeSettings(changes):
                self.desk.change_settings("Choose a fit", False, **changes)
            case SelectRows(rows) if (
                self.desk.result and self.desk.result.table is self._shown_table
            ):
                self.desk.select(rows)
            case GoToStep(step):
                self.step_picked.emit(step)


class ChooseTab(ChartTab):
    """It also gives the reason for each choice, and shows a sweep while that fills in."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, CHOOSE)
        desk.fitter.sweep_grew.connect(self.invalidate)

    def refresh(self) -> None:
        growing = self.desk.fitter.growing_sweep if self.chart.study is COUNT_STUDY else None
        self.verdict.setText("Trying more counts…" if growing else self._reason())
        self.verdict.setVisible(bool(self.verdict.text()))
        if growing:
            self._show(counts_figure(growing, theme()))
        else:
            super().refresh()

    def _reason(self) -> str:
        if self.desk.result is None:
            return ""
        findings = self.desk.result.findings
        if self.chart.study is not COUNT_STUDY:
            return findings.fuzziness_reason
        sweep = findings.count_sweep
        if sweep is None:
            return ""
        reason = (
            sweep.explanation() if self.desk.result.settings.clusters else findings.count_reason
        )
        return f"{reason} Click a point to see that fit."


class CompareTab(ChartTab):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, COMPARE)
        self.column = Chooser("Column to compare with", self._choose, least=22)
        self.bar.insertLayout(0, row(label("Compare with", "muted"), self.column))

    def _choose(self, name: str) -> None:
        view = msgspec.structs.replace(self.desk.project.view, compared=name)
        self.desk.change_view("Change the compared column", view)

    def refresh(self) -> None:
        scene, result = self.desk.scene, self.desk.result
        self.column.offer({name: name for name in comparable_columns(result)} if result else {})
        self.column.show_key(compared_column(scene) if scene and result else None)
        self.column.setEnabled(self.column.count() > 0)
        super().refresh()

    def _empty_text(self) -> str:
        return (
            "There is no description column to compare with. Untick a column on the left to "
            "make it one."
        )
