"""A scatter plot of the rows in 2-D or 3-D, at one moment of the fit."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from fcm_desktop.arrays import Floats, column_means, spread_indices
from fcm_desktop.engine.model import Model
from fcm_desktop.plots.axes import Axis, AxisKey, build_axis, default_axes
from fcm_desktop.plots.camera import Camera, draw_box
from fcm_desktop.plots.canvas import Canvas, Range
from fcm_desktop.plots.chart import Chart, Panel, Scale
from fcm_desktop.plots.coloring import Coloring, ColorKey, build_coloring
from fcm_desktop.plots.contours import level_segments
from fcm_desktop.plots.points import Points, to_unit
from fcm_desktop.plots.raster import Dots, draw_dots
from fcm_desktop.plots.scene import Scene
from fcm_desktop.plots.theme import channels, faded, ink_on

CONTOUR_LEVELS = (0.5, 0.7, 0.9)
_TRAIL_POINTS = 300
_RINGED_ROWS = 12


class Options(NamedTuple):
    """What the user chose for a scatter plot."""

    axes: tuple[AxisKey, ...]
    color: ColorKey = ColorKey()
    equal_aspect: bool = False
    trails: bool = True
    contours: bool = False
    camera: Camera = Camera()


class Viewport(NamedTuple):
    width: float
    height: float
    x_range: Range
    y_range: Range

    @classmethod
    def of(cls, canvas: Canvas) -> "Viewport":
        return cls(canvas.width, canvas.height, canvas.x_range, canvas.y_range)


@dataclass(frozen=True, eq=False)
class Scatter:
    scene: Scene
    options: Options
    axes: tuple[Axis, ...]
    coloring: Coloring | None
    position: float = np.inf  # In steps of the history; between two, the centers glide.

    @classmethod
    def of(cls, scene: Scene, options: Options | int) -> "Scatter":
        """With the given options, or the default ones for a number of axes."""
        if isinstance(options, int):
            options = Options(default_axes(scene.data, options))
        axes = tuple(build_axis(scene.data, key) for key in options.axes)
        return cls(
            scene, options, axes, build_coloring(scene, options.color) if scene.fitted else None
        )

    @property
    def solid(self) -> bool:
        return len(self.axes) == 3

    @property
    def step(self) -> int:
        return int(min(self.position, len(self.scene.result.history) - 1))

    @cached_property
    def model(self) -> Model:
        result = self.scene.result
        before, after = (
            result.history[min(self.step + ahead, len(result.history) - 1)].prototypes
            for ahead in (0, 1)
        )
        return result.model.at(
            before if after is before else before + (after - before) * (self.position - self.step)
        )

    @cached_property
    def directions(self) -> Floats | None:
        """(axes, inputs), if every axis is a straight line through the clustered space."""
        known = [axis.direction for axis in self.axes if axis.direction is not None]
        return np.array(known) if len(known) == len(self.axes) else None

    @property
    def has_contours(self) -> bool:
        """The plane on screen is the whole clustered space."""
        lines = self.directions
        if lines is None or lines.shape != (2, 2) or not lines.any(axis=1).all():
            return False
        return bool(abs(np.linalg.det(lines / np.linalg.norm(lines, axis=1)[:, None])) > 1e-6)

    def place(self, points: Floats) -> Floats:
        """(axes, points): where clustered points lie along the axes."""
        assert self.directions is not None
        return self.directions @ points.T + np.array([[axis.offset] for axis in self.axes])

    @cached_property
    def centers(self) -> Floats:
        """(axes, clusters). On an axis that was not clustered, a center is its rows' mean."""
        if self.directions is not None:
            return self.place(self.model.centers)
        data = self.scene.data
        sample = spread_indices(len(data.features.rows), 3000)
        pulls = (
            self.model.memberships(data.features.matrix[sample]) ** self.model.settings.fuzziness
        )
        values = np.column_stack([axis.values(data, sample) for axis in self.axes])
        return np.array(
            [column_means(values, each) for each in pulls.T[: self.model.settings.clusters]]
        ).T

    def flatten(self, places: Floats) -> Floats:
        """From places along the axes to the plane of the panel."""
        if not self.solid:
            return places
        unit = np.array([to_unit(axis, each) for axis, each in zip(self.axes, places, strict=True)])
        return self.options.camera.rotation()[:2] @ unit

    def dots(self, points: Points, view: Viewport) -> Dots:
        unit, nearness = points.unit, None
        if self.solid:
            unit = self.options.camera.rotation().astype(np.float32) @ unit
            nearness = unit[2] * np.float32(1 / 1.5) + np.float32(0.5)
        spans = (
            [(-0.5, 0.5)] * 2
            if self.solid
            else [(each.scale.low, each.scale.high) for each in self.axes]
        )
        pixels = []
        for values, (low, high), (start, end), length in zip(
            unit, spans, (view.x_range, view.y_range[::-1]), view[:2], strict=False
        ):
            factor = length / (end - start)
            pixels.append(
                values * np.float32((high - low) * factor)
                + np.float32(((low + high) / 2 - start) * factor)
            )
        if self.coloring is None:
            colors, shapes = (
                np.broadcast_to(channels(self.scene.theme.muted).T, (3, unit.shape[1])),
                None,
            )
        else:
            colors, shapes = points.colors(self.coloring, self.model)
        selection = self.scene.selection
        return Dots(
            pixels[0],
            pixels[1],
            colors,
            shapes,
            nearness,
            None if selection is None else selection[points.table_rows],
        )

    def chart(self, draw_points: Callable[[Canvas], None] | None = None) -> Chart:
        def draw(canvas: Canvas) -> None:
            if self.solid:
                draw_box(canvas, self.options.camera, [axis.scale for axis in self.axes])
            if draw_points:
                draw_points(canvas)
            else:
                draw_dots(
                    canvas, self.dots(Points(self.scene.data, self.axes), Viewport.of(canvas))
                )
            if self.scene.fitted:
                self._draw_model(canvas)

        if self.solid:
            panel = Panel(
                Scale("", -0.9, 0.9, bare=True),
                Scale("", -0.94, 0.76, bare=True),
                draw,
                equal_aspect=True,
            )
        else:
            panel = Panel(
                self.axes[0].scale, self.axes[1].scale, draw, equal_aspect=self.options.equal_aspect
            )
        title, legend = self.coloring[:2] if self.coloring else ("", ())
        return Chart(f"The rows in {len(self.axes)}-D", [panel], self._note(), title, legend)

    def _note(self) -> str:
        keys, columns = self.options.axes, self.scene.data.table.columns
        notes = []
        if any(key.kind == "component" for key in keys):
            notes.append("Components combine the clustered columns to show as much spread as fits.")
        if any(key.kind == "column" and columns[key.name].profile.gaps for key in keys):
            notes.append("Rows with a gap on an axis are not drawn.")
        if self.options.contours and self.has_contours:
            notes.append("Contours mark memberships of 0.5, 0.7 and 0.9.")
        return " ".join(notes)

    def _draw_model(self, canvas: Canvas) -> None:
        scene, theme, colors = self.scene, canvas.theme, self.scene.styles.colors
        if self.options.contours and self.has_contours:
            self._draw_contours(canvas)
        if (
            self.directions is not None
            and not self.solid
            and (covariances := self.model.covariances) is not None
        ):
            turns = np.linspace(0, 2 * np.pi, 73)
            for center, covariance, color in zip(self.centers.T, covariances, colors, strict=False):
                variances, axes = np.linalg.eigh(self.directions @ covariance @ self.directions.T)
                outline = axes * 2 * np.sqrt(np.abs(variances)) @ [np.cos(turns), np.sin(turns)]
                canvas.line(center[0] + outline[0], center[1] + outline[1], color, 1.5)
        centers = self.flatten(self.centers)
        if self.directions is not None and self.options.trails:
            steps = spread_indices(self.step + 1, max(_TRAIL_POINTS // centers.shape[1], 4))
            passed = [
                self.flatten(self.place(scene.result.model_at(step).centers)) for step in steps
            ]
            for xs, ys in np.array([*passed, centers]).transpose(2, 1, 0):
                canvas.line(xs, ys, faded(theme.paper, 0.8), 3.5)
                canvas.line(xs, ys, faded(theme.text, 0.75), 1.3)
                canvas.marker(xs[0], ys[0], 8, theme.text, theme.paper, shape=6)
        if (
            scene.selected is not None
            and len(chosen := scene.selected.nonzero()[0]) <= _RINGED_ROWS
        ):
            places = np.array([axis.values(scene.data, chosen) for axis in self.axes])
            for x, y in self.flatten(places[:, ~np.isnan(places).any(axis=0)]).T:
                canvas.marker(x, y, 16, None, theme.text, 2)
        size = 20 if centers.shape[1] <= 20 else 16
        for index, ((x, y), color) in enumerate(zip(centers.T, colors, strict=False)):
            canvas.marker(x, y, size + 3, theme.paper, faded(theme.text, 0.8))
            canvas.marker(x, y, size - 1, color)
            canvas.text(x, y, str(index + 1), ink_on(color), size=size // 2 + 1, bold=True)

    def _draw_contours(self, canvas: Canvas) -> None:
        assert self.directions is not None
        xs, ys = np.linspace(*canvas.x_range, 100), np.linspace(*canvas.y_range, 80)
        grid = np.array(np.meshgrid(xs - self.axes[0].offset, ys - self.axes[1].offset)).reshape(
            2, -1
        )
        memberships = self.model.memberships(np.linalg.solve(self.directions, grid).T).T
        for shares, color in zip(
            memberships[: self.model.settings.clusters], self.scene.styles.colors, strict=False
        ):
            for level in CONTOUR_LEVELS:
                x, y = level_segments(shares.reshape(len(ys), len(xs)), level)
                canvas.segments(xs[0] + x * (xs[1] - xs[0]), ys[0] + y * (ys[1] - ys[0]), color, 1)

    def centers_after_drag(self, cluster: int, x: float, y: float) -> Floats:
        """All centers, in clustered units, with one moved to a point of the 2-D plot."""
        centers, data = self.model.centers.copy(), self.scene.data
        if self.directions is not None:
            lengths = np.linalg.norm(self.directions, axis=1) + 1e-300
            shift = ([x, y] - self.centers[:, cluster]) / lengths * self.directions.any(axis=1)
            centers[cluster] += np.linalg.pinv(self.directions / lengths[:, None]) @ shift
        else:
            sample = spread_indices(len(data.features.rows), 50_000)
            target = [
                [to_unit(axis, np.array(value))]
                for axis, value in zip(self.axes, (x, y), strict=True)
            ]
            gaps = np.square(Points(data, self.axes, sample).unit - target).sum(axis=0)
            nearest = data.features.matrix[sample[np.nan_to_num(gaps, nan=np.inf).argmin()]]
            centers[cluster] = np.where(np.isnan(nearest), centers[cluster], nearest)
        return centers
