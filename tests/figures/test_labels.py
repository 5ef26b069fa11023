"""What a figure says is what it shows."""

from dataclasses import replace

import numpy as np
import pandas as pd

from fcm_desktop.analysis.explain.portraits import mid_sentence
from fcm_desktop.analysis.run import analyze
from fcm_desktop.analysis.settings import Settings
from fcm_desktop.analysis.studies.random_start import from_a_random_start
from fcm_desktop.data.settings import ColumnUse
from fcm_desktop.data.shape.keeping import KeepValues
from fcm_desktop.figures.charts.profiles import profile_chart
from fcm_desktop.figures.charts.tracks import tracks_chart
from fcm_desktop.figures.marks import Bar
from fcm_desktop.figures.scatter.axes import build_axis
from fcm_desktop.figures.scatter.hover import describe_row
from fcm_desktop.figures.scatter.scatter import Scatter
from fcm_desktop.figures.style import FigureStyle
from fcm_desktop.figures.view_options import AxisKey, ViewOptions
from tests.helpers import IRIS, PENGUINS, blobs, iris, plain_fcm, read, scene_of, zscores


def test_hovering_tells_of_the_random_start_that_is_playing():
    scene = scene_of(IRIS, clusters=3, fuzziness=2)
    path = from_a_random_start(scene.result, 1).path
    scatter = replace(Scatter.of(replace(scene, watched=path), 2), position=1)
    expected = plain_fcm(zscores(iris()), path.model_at(1).centers, 2, 0)[1][0]
    assert all(f"{each:.4f}" in describe_row(scatter, 0) for each in expected)


def test_a_saved_axis_name_and_range_stay_with_their_column():
    def figure(across):
        axes = AxisKey("column", across), AxisKey("column", "bill_depth_mm")
        return Scatter.of(
            scene_of(PENGUINS, view=ViewOptions().with_scatter(2, axes=axes), clusters=3), 2
        ).figure()

    length, mass = figure("bill_length_mm"), figure("body_mass_g")
    style = FigureStyle(x_label="Length", x_limits=(30, 60), y_label="Depth").suited_to(length)
    own, other = (style.apply_to(each).panels[0] for each in (length, mass))
    assert (own.x.label, own.zoom[0]) == ("Length", (30, 60))
    assert (other.x.label, other.y.label, other.zoom[0][1] > 6000) == ("body_mass_g", "Depth", True)


def test_a_profile_without_totals_says_that_it_shows_means():
    frame = pd.DataFrame(blobs([[-3, -3], [3, 3]])[0], columns=["a", "b"]).assign(
        side=["x", "y"] * 60
    )
    assert profile_chart(scene_of(frame, view=ViewOptions(statistic="total"))).note.startswith(
        "Means"
    )


def test_row_numbers_are_those_of_the_file():
    result = analyze(KeepValues("species", ("Gentoo",)).apply(read(PENGUINS)), Settings(clusters=2))
    assert build_axis(result, AxisKey("row")).values(result, slice(2)).tolist() == [153, 154]


def test_tracks_keep_thin_beds_beside_a_long_gap():
    depths = np.concatenate([np.arange(20), 500 + np.arange(20)])
    beds = blobs([[0, 0], [9, 9]] * 10, each=2)[0]
    frame = pd.DataFrame(beds, columns=["a", "b"]).assign(depth=depths)
    figure = tracks_chart(scene_of(frame, clusters=2, uses={"depth": ColumnUse(role="axis")}))
    assert (len(figure.panels[0].marks_of(Bar)), figure.note) == (20, "")


def test_a_columns_capital_stays_in_mid_sentence():
    assert [mid_sentence(each) for each in ("HIV, ICU", "High HIV")] == ["HIV, ICU", "high HIV"]
