"""Each chart's marks, against figures worked out with pandas and scikit-learn."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.metrics import silhouette_samples

from fcm_desktop.analysis.studies.catalog import STUDIES
from fcm_desktop.data.settings import ColumnUse
from fcm_desktop.figures.catalog import CHARTS, all_figures
from fcm_desktop.figures.figure import ChangeSettings, GoToStep
from fcm_desktop.figures.marks import Area, Bar, Dots, Hairlines, HeatCells, Lines, Points
from tests.generated import customers, expression
from tests.helpers import IRIS, blobs, plain_fcm, scene_of, zscores

FRAME = pd.read_csv(IRIS)
VALUES = FRAME.iloc[:, :4]


@pytest.fixture(scope="module")
def scene():
    scene = scene_of(IRIS, clusters=3, max_clusters=5)
    result = scene.result
    for study in STUDIES:
        result = study.run(result)
    return replace(scene, data=result)


@pytest.fixture
def labels(scene):
    return scene.result.placed.labels


def only_panel(scene, key):
    (panel,) = CHARTS[key].build(scene).panels
    return panel


def test_every_chart_has_marks(scene):
    figures = dict(all_figures(scene))
    assert list(figures) == [key for key in CHARTS if key != "tracks"]
    assert all(panel.marks for figure in figures.values() for panel in figure.panels)


def test_centers(scene, labels):
    panel = only_panel(scene, "centers")
    (cells,) = panel.marks_of(HeatCells)
    shown = pd.DataFrame(cells.labels, panel.y.names).astype(float).loc[VALUES.columns]
    assert_allclose(shown.T, scene.result.centers, rtol=1e-3)
    assert cells.shares[panel.y.names.index("petal length (cm)")].argsort().tolist() == [0, 1, 2]
    assert_array_equal(panel.pick(1, 0).rows, labels == 1)


def test_means_are_those_of_the_rows_even_after_a_log():
    frame = customers()[0].drop(columns="Channel")
    scene = scene_of(frame, clusters=3, transform="log1p")
    panel = only_panel(scene, "means")
    shown = pd.DataFrame(panel.marks_of(HeatCells)[0].labels, panel.y.names).loc[frame.columns]
    shown = shown.replace(",", "", regex=True).astype(float)
    assert_allclose(shown.T, frame.groupby(scene.result.placed.labels).mean(), rtol=1e-3)


def test_shapes_are_colored_and_described_as_shapes():
    frame, peak = expression()
    scene = scene_of(frame, clusters=6, scale="rows")
    panel = only_panel(scene, "means")
    (cells,) = panel.marks_of(HeatCells)
    assert panel.y.names == list(frame)[1:]
    assert_allclose(cells.shares, 0.5 + np.array(cells.labels, float) / 4, atol=0.002)
    for cluster, sentence in enumerate(scene.result.profiles.sentences):
        planted = np.bincount(peak[scene.result.placed.labels == cluster]).argmax()
        assert sentence.startswith(f"Peaks at t{20 * planted},")


def test_the_fit_in_use_has_one_value_on_every_curve():
    scene = scene_of(blobs([[0, 0], [4, 4]], 4000)[0], fuzziness=2.0, max_clusters=3)
    fpi = next(each for each in CHARTS["sweep_clusters"].build(scene).panels if "FPI" in each.title)
    assert fpi.marks_of(Lines)[0].y[0] == scene.result.findings.indices["fpi"]


def test_separation(scene, labels):
    panel = only_panel(scene, "separation")
    explained = 100 * VALUES.groupby(labels).transform("mean").var() / VALUES.var()
    explained = explained.sort_values(ascending=False)
    assert panel.y.names == list(explained.index)
    assert_allclose([bar.x[1] for bar in panel.marks_of(Bar)], explained)


def test_distributions(scene, labels):
    for panel in CHARTS["distributions"].build(scene).panels:
        quartiles = VALUES[panel.x.label].groupby(labels).quantile([0.25, 0.75])
        assert_allclose(np.ravel([bar.x for bar in panel.marks_of(Bar)]), quartiles)


@pytest.mark.parametrize("original", [False, True])
def test_lines(scene, labels, original):
    view = scene.view.replace(original_units=original, core_membership=0.7)
    values = VALUES.to_numpy() if original else zscores(VALUES.to_numpy())
    for cluster, panel in enumerate(CHARTS["profiles"].build(replace(scene, view=view)).panels):
        (rows,) = panel.marks_of(Hairlines)
        core = values[scene.result.placed.memberships[:, cluster] > 0.7]
        assert_allclose(np.sort(rows.y, axis=0), np.sort(core, axis=0), atol=1e-12)
        middle = (
            values[labels == cluster].mean(axis=0)
            if original
            else scene.result.model.centers[cluster]
        )
        assert_allclose(panel.marks[-1].y, middle)


def test_the_heat_map_is_ordered_by_cluster_and_membership(scene, labels):
    (cells,) = only_panel(scene, "heat_map").marks_of(HeatCells)
    ordered = VALUES.assign(
        cluster=labels, share=-scene.result.placed.memberships.max(axis=1)
    ).sort_values(["cluster", "share"], kind="stable")
    assert_allclose(4 * (cells.shares - 0.5), zscores(ordered.iloc[:, :4].to_numpy()), rtol=0.005)


def test_tracks_show_the_beds_down_a_well():
    points, beds = blobs([[0, 0], [8, 8], [0, 0], [8, 0]], 100)
    scene = scene_of(
        pd.DataFrame(points, columns=["GR", "RHOB"]).assign(depth=1000 + np.arange(400) / 2),
        clusters=3,
    )
    strip, memberships, *logs = CHARTS["tracks"].build(scene).panels
    assert_allclose(
        [bar.y for bar in strip.marks], [[999.75 + 50 * n, 1049.75 + 50 * n] for n in range(4)]
    )
    assert [bar.fill for bar in strip.marks] == [
        scene.styles.colors[scene.result.placed.labels[beds == n][0]] for n in range(4)
    ]
    assert (strip.y.low > strip.y.high, len(memberships.marks), len(logs)) == (True, 3, 2)


def test_a_column_of_numbers_is_compared_as_means_and_boxes():
    uses = {"petal width (cm)": ColumnUse(role="description"), "species": ColumnUse(role="ignored")}
    scene = scene_of(IRIS, clusters=3, uses=uses)
    panel = only_panel(scene, "comparison")
    means = VALUES["petal width (cm)"].groupby(scene.result.placed.labels).mean()
    assert panel.y.names == [f"Cluster {n + 1} (mean {mean:.2f})" for n, mean in means.items()]
    assert len(panel.marks_of(Bar)) == 3


def test_comparison(scene, labels):
    panel, counts = only_panel(scene, "comparison"), pd.crosstab(labels, FRAME.species)
    assert panel.x.names == list(counts)
    assert panel.marks[0].labels == [
        [f"{n / sum(row):.0%} ({n})" for n in row] for row in counts.to_numpy()
    ]
    assert_array_equal(panel.pick(2, 1).rows, (labels == 1) & (FRAME.species == "virginica"))


def test_silhouettes(scene, labels):
    panel = only_panel(scene, "silhouette")
    widths = silhouette_samples(zscores(VALUES.to_numpy()), labels)
    for cluster, band in enumerate(panel.marks_of(Area)):
        assert_allclose(band.x[1:-1:2], np.sort(widths[labels == cluster])[::-1], atol=1e-7)
    assert panel.marks_of(Lines)[0].x == pytest.approx(widths.mean())


def test_overlap(scene):
    pair = scene.result.placed.memberships[:, 1:]
    shared = pair.min(axis=1).sum() / pair.max(axis=1).sum()
    assert only_panel(scene, "overlap").marks[0].labels[1][2] == f"{shared:.0%}"


def test_stability(scene):
    bars = only_panel(scene, "stability").marks_of(Bar)
    assert [bar.x[1] for bar in bars] == scene.result.findings.stability.jaccard
    assert [bar.fill for bar in bars] == scene.styles.colors


def test_objective(scene):
    panel = only_panel(scene, "objective")
    curve = panel.marks_of(Lines)[0]
    matrix = zscores(VALUES.to_numpy())
    assert curve.y[-1] == pytest.approx(plain_fcm(matrix, scene.result.model.centers, 2, 0)[2])
    assert (np.diff(curve.y) <= 1e-9).all()
    assert panel.pick(curve.x[2], 0) == GoToStep(2)


def test_count_sweep(scene):
    figure = CHARTS["sweep_clusters"].build(scene)
    _, objective, silhouette, *_, sse = figure.panels
    assert ("at fuzziness 1.4" in figure.title, sse.title[:3], len(sse.marks_of(Dots))) == (
        True,
        "SSE",
        1,
    )
    curve = objective.marks_of(Lines)[0]
    assert (curve.x, curve.y[0]) == ([1, 2, 3, 4, 5], pytest.approx(149 * 4))
    assert silhouette.marks_of(Dots)[-1].x == [2]
    assert np.mean(silhouette.marks_of(Bar)[0].x) == 3
    assert silhouette.pick(4.2, 0) == ChangeSettings({"clusters": 4})


def test_fuzziness_sweep(scene):
    objective = CHARTS["sweep_fuzziness"].build(scene).panels[0]
    at_two = objective.marks_of(Lines)[0].y[objective.x.names.index("2")]
    assert at_two == pytest.approx(scene.result.objective)
    panels = CHARTS["fuzziness_panels"].build(scene).panels
    variety = [panel.marks_of(Points)[0].colors.std(axis=1).sum() for panel in panels]
    assert variety[0] > 2 * variety[-1]
    grid = only_panel(scene, "sweep_grid")
    (in_use,) = grid.marks_of(Bar)
    place = np.mean(in_use.x), np.mean(in_use.y)
    assert grid.pick(*place) == ChangeSettings({"fuzziness": 2, "clusters": 3})
