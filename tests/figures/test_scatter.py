from dataclasses import replace

import numpy as np
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.datasets import load_digits
from sklearn.decomposition import PCA
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

from fcm_desktop.figures.marks import Centers, Lines, Points, Text
from fcm_desktop.figures.scatter.contours import level_segments
from fcm_desktop.figures.scatter.scatter import Scatter
from fcm_desktop.figures.theme import channels
from fcm_desktop.figures.view_options import Camera, ColorKey, ViewOptions
from tests.helpers import FOUR, IRIS, blobs, iris, scene_of, zscores


def test_contours_follow_the_level():
    x, y = level_segments(np.hypot(*np.mgrid[-20:21, -20:21]), 12.3)
    assert len(x) > 100
    assert np.abs(np.hypot(x - 20, y - 20) - 12.3).max() < 0.05


def places(points):
    (left, right), (bottom, top) = points.extent
    return np.column_stack(
        [left + (points.x + 0.5) * (right - left), bottom + (points.y + 0.5) * (top - bottom)]
    )


def test_two_columns_are_drawn_as_they_are_in_their_clusters_colors():
    view = ViewOptions().with_scatter(2, color=ColorKey("hard"))
    scene = scene_of(FOUR, view=view, clusters=4)
    (panel,) = Scatter.of(scene, 2).figure().panels
    (points,), (centers,) = panel.marks_of(Points), panel.marks_of(Centers)
    assert_allclose(places(points), FOUR, atol=1e-5)
    assert_allclose(np.column_stack([centers.x, centers.y]), scene.result.centers)
    assert_array_equal(points.colors.T, channels(*centers.colors)[scene.result.placed.labels])


def test_more_columns_are_drawn_as_principal_components():
    (panel,) = Scatter.of(scene_of(IRIS, clusters=2), 2).figure().panels
    theirs = PCA(2).fit_transform(zscores(iris()))
    assert_allclose(np.abs(places(panel.marks_of(Points)[0])), np.abs(theirs), atol=1e-5)


def test_where_components_hide_the_clusters_other_axes_show_them():
    scene = scene_of(load_digits().data.astype(int), clusters=10)
    (panel,) = Scatter.of(scene, 2).figure().panels
    labels, components = (
        scene.result.placed.labels,
        PCA(2).fit_transform(scene.result.features.matrix),
    )
    ours, theirs = (
        LinearDiscriminantAnalysis().fit(each, labels).score(each, labels)
        for each in (places(panel.marks_of(Points)[0]), components)
    )
    assert (panel.x.label, ours > theirs + 0.1) == ("Separating axis 1", True)


def test_centers_glide_between_iterations_and_leave_a_trail():
    scene = scene_of(FOUR, clusters=4, textbook=True, init="rows")
    (panel,) = replace(Scatter.of(scene, 2), position=0.5).figure().panels
    first, second = (
        scene.result.features.preparation.restore(scene.result.model_at(n).centers) for n in (0, 1)
    )
    assert_allclose(panel.marks_of(Centers)[0].x, (first + second)[:, 0] / 2)
    assert_allclose(panel.marks_of(Lines)[0].x[:, 0], first[:, 0])


def test_contours_lie_where_the_memberships_have_those_levels():
    scene = scene_of(FOUR, view=ViewOptions().with_scatter(2, contours=True), clusters=4)
    contour = Scatter.of(scene, 2).figure().panels[0].marks_of(Lines)[0]
    points = scene.result.features.preparation.encode(
        np.column_stack([contour.x.ravel(), contour.y.ravel()])
    )
    assert set(scene.result.model.memberships(points)[:, 0].round(1)) == {0.5, 0.7, 0.9}


def test_the_camera_looks_at_a_labeled_cube():
    matrix = blobs([[0, 0, 0], [9, 5, 3]])[0]
    scene = scene_of(matrix, view=ViewOptions().with_scatter(3, camera=Camera(0, 0)))
    (panel,) = Scatter.of(scene, 3).figure().panels
    (points,) = panel.marks_of(Points)
    for drawn, column in ((points.x, 0), (points.y, 2), (-points.nearness, 1)):
        assert np.corrcoef(drawn, matrix[:, column])[0, 1] > 0.9999
    assert {"v0", "v2"} <= {mark.text for mark in panel.marks_of(Text)}
