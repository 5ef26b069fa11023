"""The tabs that show one of several charts."""

from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QButtonGroup, QStackedWidget

from fcm_desktop.analysis import studies
from fcm_desktop.analysis.comparison import comparable_columns
from fcm_desktop.gui.document import Document, Study
from fcm_desktop.gui.tab import Tab
from fcm_desktop.gui.widgets import Chooser, button, column, frame, label, row, scrolling
from fcm_desktop.plots.catalog import CHARTS, Builder
from fcm_desktop.plots.chart import Chart, Pick
from fcm_desktop.plots.chart_view import ChartView
from fcm_desktop.plots.quality_charts import comparison_chart
from fcm_desktop.plots.sweep_charts import counts_chart


class Page(NamedTuple):
    chart: str
    text: str
    study: Study | None = None  # What must run before there is a chart.
    invitation: str = ""  # If given, the study waits for a click.


class ChartTab(Tab):
    def __init__(self, document: Document, question: str, pages: list[Page]) -> None:
        super().__init__(document)
        self._pages, self.page = pages, pages[0]
        self._asked: tuple[object, Study | None] | None = None
        self.view = ChartView(question)
        self.view.picked.connect(self._pick)
        self.message = label(wrap=True)
        self.message.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.run_button = button("Run it", self._study, "primary")
        self._stack = QStackedWidget()
        self._stack.addWidget(scrolling(self.view))
        self._stack.addWidget(
            frame(
                column(
                    None,
                    self.message,
                    row(None, self.run_button, None),
                    None,
                    spacing=12,
                    margin=60,
                )
            )
        )
        self.buttons = {
            page.chart: button(page.text, partial(self._turn_to, page))
            for page in pages
            if page.text
        }
        group = QButtonGroup(self)
        for each in self.buttons.values():
            each.setCheckable(True)
            each.setChecked(not group.buttons())
            group.addButton(each)
        self.bar = row(*self.buttons.values(), None, spacing=4)
        self.verdict = label(wrap=True)
        self.verdict.hide()
        self.setLayout(
            column(label(question, "heading"), self.bar, self.verdict, self._stack, margin=8)
        )
        document.jobs.changed.connect(self._show_waiting)

    def _turn_to(self, page: Page) -> None:
        self.page, self._asked = page, None
        self.refresh()

    def _study(self) -> None:
        if self.page.study:
            self.document.study(self.page.study)

    def current_chart(self, final: bool = False) -> tuple[str, Builder] | None:
        return (self.page.chart, self._builder()) if self.view.chart else None

    def _builder(self) -> Builder:
        return CHARTS[self.page.chart]

    def release(self) -> None:
        self.document.jobs.drop(self)
        self.view.show_chart(None, self.view.theme)

    def refresh(self) -> None:
        scene = self.document.scene
        if scene and scene.fitted:
            self.document.jobs.start(self, partial(self._builder(), scene), self._show, quiet=True)
        else:
            self.document.jobs.drop(self)
            self._show(None)

    def _show(self, chart: Chart | None) -> None:
        scene, result = self.document.scene, self.document.result
        self.view.show_chart(chart, scene.theme if scene else self.view.theme)
        self._stack.setCurrentIndex(chart is None)
        wanted = result and id(result.model), self.page.study
        if chart is None and result and not self.page.invitation and self._asked != wanted:
            self._asked = wanted
            self._study()
        self._show_waiting()

    def _show_waiting(self) -> None:
        if self._stack.currentIndex():
            busy = self.document.jobs.is_running("fit") or self.document.jobs.is_running(
                self.page.study
            )
            self.run_button.setVisible(
                not busy and self.document.settled and self.page.study is not None
            )
            idle_text = self._empty_text() if self.document.result else "There are no clusters yet."
            self.message.setText("Working…" if busy else idle_text)

    def _empty_text(self) -> str:
        return self.page.invitation or "This has not been worked out yet."

    def _pick(self, pick: Pick) -> None:
        if isinstance(pick, dict):
            self.document.edit("Choose a fit", False, **pick)
        elif (
            pick is not None
            and self.document.scene
            and len(pick) == len(self.document.scene.data.table)
        ):
            self.document.select(pick)


class ChooseTab(ChartTab):
    def __init__(self, document: Document) -> None:
        pages = [
            Page("sweep_clusters", "Cluster count", studies.study_counts),
            Page("sweep_fuzziness", "Fuzziness", studies.study_fuzziness),
            Page("fuzziness_panels", "Side by side", studies.study_fuzziness),
            Page("sweep_grid", "Count and fuzziness", studies.study_fuzziness),
        ]
        super().__init__(document, "How many clusters, and how fuzzy?", pages)
        document.sweep_grew.connect(self.invalidate)

    def refresh(self) -> None:
        growing, result = self.document.growing_sweep, self.document.result
        counting = self.page.chart == "sweep_clusters"
        sweep = result and result.findings.count_sweep
        text = (
            (f"{sweep.explanation()} Click a point to see that fit." if sweep else "")
            if counting
            else result.findings.fuzziness_reason
            if result
            else ""
        )
        self.verdict.setText("Trying more counts…" if growing and counting else text)
        self.verdict.setVisible(bool(self.verdict.text()))
        if growing and counting:
            self.document.jobs.drop(self)
            self._show(counts_chart(growing, None))
        else:
            super().refresh()


class CompareTab(ChartTab):
    def __init__(self, document: Document) -> None:
        super().__init__(
            document,
            "Do the clusters match groups that you already know?",
            [Page("comparison", "")],
        )
        self.column = Chooser("Column to compare with", lambda _: self.refresh(), least=22)
        self.bar.insertLayout(0, row(label("Compare with", "muted"), self.column))

    def refresh(self) -> None:
        result = self.document.result
        self.column.offer({name: name for name in comparable_columns(result)} if result else {})
        self.column.setEnabled(self.column.count() > 0)
        super().refresh()

    def _builder(self) -> Builder:
        return (
            partial(comparison_chart, name=self.column.key)
            if self.column.count()
            else CHARTS["comparison"]
        )

    def current_chart(self, final: bool = False) -> tuple[str, Builder] | None:
        result = self.document.result
        valid = result is not None and self.column.key in comparable_columns(result)
        return (self.page.chart, self._builder()) if valid else None

    def _empty_text(self) -> str:
        return (
            "There is no description column to compare with. Untick a column on the left to "
            "make it one."
        )


def profiles_tab(document: Document) -> ChartTab:
    texts = {
        "centers": "Centers",
        "separation": "Key columns",
        "distributions": "Distributions",
        "profiles": "Lines",
    }
    return ChartTab(
        document, "What sets each cluster apart?", [Page(*each) for each in texts.items()]
    )


def quality_tab(document: Document) -> ChartTab:
    invitation = (
        "Would the same clusters appear in slightly different data? This refits 50 resamples "
        "of the rows to find out."
    )
    pages = [
        Page("silhouette", "Silhouettes"),
        Page("overlap", "Overlap"),
        Page("stability", "Stability", studies.study_stability, invitation),
        Page("objective", "Convergence"),
    ]
    return ChartTab(document, "How far can the clusters be trusted?", pages)
