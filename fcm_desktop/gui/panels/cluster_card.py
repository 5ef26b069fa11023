"""One cluster's name, color, size and description."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPixmap
from PySide6.QtWidgets import QColorDialog, QFrame, QLabel, QSizePolicy, QToolButton

from fcm_desktop.analysis.explain.portraits import Portrait, known_portraits
from fcm_desktop.analysis.result import Result
from fcm_desktop.analysis.studies.stability import verdict
from fcm_desktop.base.wording import counted, listed, sentences, shortened
from fcm_desktop.figures.scene import Scene
from fcm_desktop.gui.document.desk import Desk
from fcm_desktop.gui.panels.trait_bars import TraitBars
from fcm_desktop.gui.widgets.builders import (
    breakable,
    button,
    column,
    having,
    label,
    menu_button,
    menu_text,
    plain_tip,
    row,
)
from fcm_desktop.gui.widgets.controls import Entry
from fcm_desktop.render.markers import marker_path
from fcm_desktop.render.text import elided

_FEWEST_TO_SPLIT = 4


def _show_text(widget: QLabel, text: str, wanted: bool = True) -> None:
    widget.setText(breakable(text))
    widget.setVisible(wanted and bool(text))


class ClusterCard(QFrame):
    def __init__(self, desk: Desk, cluster: int) -> None:
        super().__init__()
        self._desk, self._cluster = desk, cluster
        self._result: Result | None = None  # The one showing.
        self._typed_for: Result | None = None  # The one that was showing when typing began.
        self.setProperty("kind", "card")
        self.swatch = having(QToolButton(), iconSize=QSize(16, 16), toolTip="Change the color")
        self.swatch.setAccessibleName(f"Color of cluster {cluster + 1}")
        self.swatch.clicked.connect(self._choose_color)
        self.name = having(Entry(), maxLength=80, toolTip="Click to rename")
        self.name.setProperty("kind", "name")
        self.name.setAccessibleName(f"Name of cluster {cluster + 1}")
        self.name.editingFinished.connect(self._rename)
        self.select = button("", self._select, "link", "Select these rows")
        self.sentence, self.finding = label(wrap=True), label(wrap=True)
        self.bars, self.details = TraitBars(), label(kind="muted", wrap=True)
        self.suggestion = button("", self._take_suggestion, "suggestion")
        self.suggestion.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._suggested = ""
        more, menu = menu_button("more", f"More for cluster {cluster + 1}")
        self.split = menu.addAction("Split this cluster", partial(desk.split, cluster))
        menu.addAction("Select its rows", self._select)
        menu.addAction("Change its color…", self._choose_color)
        self.setLayout(
            column(
                row(self.swatch, self.name, self.select, more, spacing=0),
                self.suggestion,
                self.sentence,
                self.bars,
                self.finding,
                self.details,
                spacing=3,
                margin=7,
            )
        )

    def show_cluster(self, scene: Scene) -> None:
        """With its portrait, once that has been worked out."""
        assert self._desk.moment
        result, cluster, key = self._desk.moment[0], self._cluster, scene.legend()[self._cluster]
        pixmap = QPixmap(64, 64)
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillPath(
                marker_path(key.shape, 48 if key.shape else 60).translated(32, 32),
                QColor(key.color),
            )
        self.swatch.setIcon(QIcon(pixmap))
        self._color = key.color
        self._result = scene.result
        if not self.name.isModified():
            self._typed_for = scene.result
            self.name.setText(key.name)
            self.name.setCursorPosition(0)
        self.select.setText(counted(result.sizes[cluster], "row"))
        self._is_noise = cluster == result.clusters
        self.name.setReadOnly(self._is_noise)
        self.split.setEnabled(int(result.sizes[cluster]) >= _FEWEST_TO_SPLIT)
        portraits = None if self._is_noise else known_portraits(result)
        portrait = portraits.clusters[cluster] if portraits else None
        sentence = (
            "Far from every cluster" if self._is_noise else result.profiles.sentences[cluster]
        )
        self.bars.show_traits(portrait.traits if portrait else [])
        _show_text(self.sentence, sentence, not self.bars.traits)
        _show_text(
            self.finding, sentences(portrait.finding, portrait.share_of_total) if portrait else ""
        )
        _show_text(self.details, "\n".join(self._details(result, portrait)))
        named = self._is_noise or scene.styles.given_names[cluster]
        self._suggested = portrait.suggested_name if portrait and not named else ""
        self.suggestion.setText(menu_text(elided(f"Name it “{self._suggested}”", self._room())))
        self.suggestion.setToolTip(plain_tip(f"Name it “{self._suggested}”"))
        self.suggestion.setVisible(bool(self._suggested))

    def _details(self, result: Result, portrait: Portrait | None) -> Iterator[str]:
        if portrait is None:
            return
        yield sentences(f"Rule: {portrait.rule.text}.", portrait.rule.accuracy)
        if result.with_role("label") and (typical := result.profiles.typical_rows[self._cluster]):
            yield "Typical: " + listed([shortened(result.row_name(each), 60) for each in typical])
        if stability := result.findings.stability:
            agreement = stability.jaccard[self._cluster]
            yield f"Resampling: {verdict(agreement)} ({agreement:.2f})"

    def _room(self) -> int:
        panel = self.parentWidget()
        return (panel.width() if panel else self.width()) - 44

    def _take_suggestion(self) -> None:
        if self._result:
            self._desk.rename(self._result, self._cluster, self._suggested)

    def release(self) -> None:
        """Hide, and let go of the result."""
        self.hide()
        self._rename()
        self._result = self._typed_for = None

    def _rename(self) -> None:
        if self.name.isModified() and self._typed_for:
            self.name.setModified(False)
            self._desk.rename(self._typed_for, self._cluster, self.name.text())
            scene = self._desk.scene
            if scene and scene.fitted and self._cluster < scene.result.model.groups:
                self.show_cluster(scene)

    def _select(self) -> None:
        if self._desk.moment and self._result is self._desk.result:
            self._desk.select(self._desk.moment[0].cluster_rows(self._cluster))

    def _choose_color(self) -> None:
        result = self._result
        if result and not self._is_noise:
            dialog = QColorDialog(QColor(self._color), self.window())
            dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            dialog.colorSelected.connect(
                lambda color: self._desk.recolor(result, self._cluster, color.name())
            )
            dialog.open()
