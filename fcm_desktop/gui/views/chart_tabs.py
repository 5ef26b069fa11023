"""The tabs that show one of several charts."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QStackedWidget

from fcm_desktop.analysis.explain.comparison import comparable_columns
from fcm_desktop.analysis.studies.catalog import COUNT_STUDY, Study
from fcm_desktop.data.table import Table
from fcm_desktop.figures.catalog import CHARTS, CHOOSE, COMPARE, TRACKS, Chart, Topic
from fcm_desktop.figures.charts.comparison import compared_column, compared_rival
from fcm_desktop.figures.charts.sweeps import counts_figure
from fcm_desktop.figures.charts.tracks import axis_column
from fcm_desktop.figures.figure import ChangeSettings, Figure, GoToStep, Pick, SelectRows
from fcm_desktop.gui.document.desk import Desk
from fcm_desktop.gui.views.chart_view import ChartView
from fcm_desktop.gui.views.tab import Tab
from fcm_desktop.gui.widgets.appearance import theme
from fcm_desktop.gui.widgets.builders import button, column, frame, label, row, scrolling
from fcm_desktop.gui.widgets.controls import Chooser


class ChartTab(Tab):
    def __init__(self, desk: Desk, topic: Topic, charts: Sequence[Chart] = ()) -> None:
        super().__init__(desk)
        charts = charts or [chart for chart in CHARTS.values() if chart.topic is topic]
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
        self.stack = QStackedWidget()
        self.stack.addWidget(scrolling(self.view, "Chart"))
        self.stack.addWidget(frame(waiting))
        self.buttons = {
            chart.key: button(chart.button, partial(self.turn_to, chart))
            for chart in charts
            if len(charts) > 1 and not chart.minor
        }
        for each in self.buttons.values():
            each.setCheckable(True)
            each.setChecked(each is self.buttons[self.chart.key])
        self.bar = row(*self.buttons.values(), None, spacing=4)
        self._more = button("More", lambda: None)
        self.minor = {chart.key: QAction(chart.button, self) for chart in charts if chart.minor}
        if self.minor:
            menu = QMenu(self)
            for chart in (each for each in charts if each.minor):
                self.minor[chart.key].triggered.connect(partial(self.turn_to, chart))
                menu.addAction(self.minor[chart.key])
            self._more.setMenu(menu)
            self.bar.insertWidget(len(self.buttons), self._more)
        self.verdict = label(wrap=True)
        self.verdict.hide()
        self.heading = row(label(topic.question, "heading"), None)
        self.setLayout(column(self.heading, self.bar, self.verdict, self.stack, margin=8))
        desk.jobs.changed.connect(self._show_waiting)

    def turn_to(self, chart: Chart) -> None:
        self.chart, self._asked = chart, None
        for key, each in self.buttons.items():
            each.setChecked(key == chart.key)
        self._more.setText(chart.button if chart.minor else "More")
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
        self.stack.setCurrentIndex(0 if figure else 1)
        if not figure and result and study and not study.invitation:
            wanted = id(result.model), study
            if self._asked != wanted:  # A study that was cancelled stays so.
                self._asked = wanted
                self._study()
        self._show_waiting()

    def _show_waiting(self) -> None:
        if self.stack.currentIndex() == 1:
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
        return sweep.explanation() if self.desk.result.settings.clusters else findings.count_reason


class TracksTab(ChartTab):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, TRACKS)

    @property
    def has_content(self) -> bool:
        return self.desk.scene is not None and axis_column(self.desk.scene.data) is not None

    def _empty_text(self) -> str:
        return "The axis has no range among the clustered rows."


class CompareTab(ChartTab):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, COMPARE)
        self.column = Chooser("Column to compare with", self._choose, least=22)
        self.bar.insertLayout(0, row(label("Compare with", "muted"), self.column))

    def _choose(self, key: tuple[str, str]) -> None:
        changes = {"compared_solution": None} | {key[0]: key[1]}
        self.desk.change_view("Change the comparison", self.desk.project.view.replace(**changes))

    def _show(self, figure: Figure | None) -> None:
        """Only now is the most telling column known without waiting for it."""
        scene = self.desk.scene
        choices: dict[tuple[str, str], str] = {}
        if figure and scene:
            choices = {
                ("compared_solution", each.name): f"Solution: {each.name}" for each in scene.rivals
            }
            choices |= {
                ("compared", name): scene.data.table.columns[name].title
                for name in comparable_columns(scene.result)
            }
        self.column.offer(choices)
        self.column.setEnabled(bool(choices))
        if figure and scene:
            rival = compared_rival(scene)
            self.column.show_key(
                ("compared_solution", rival.name) if rival else ("compared", compared_column(scene))
            )
        super()._show(figure)

    def _empty_text(self) -> str:
        return (
            "There is nothing to compare with. Untick a column on the left to make it a "
            "description, or keep this solution and try another."
        )
