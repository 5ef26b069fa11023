import pandas as pd
from sklearn.datasets import make_moons

from tests.helpers import PENGUINS, WINE


def method_of(user):
    return user.result.model.settings.method


def test_one_click_returns_to_plain_c_means_and_one_to_auto(user):
    user.open(PENGUINS)
    results = user.space.results
    assert (method_of(user), results.verdict.text()) == ("gath-geva", "Overlapping groups")
    assert "ellipses" in results.choices.why_method.text()
    user.click(results.choices.plain)
    assert (method_of(user), results.choices.plain.isVisible()) == ("fcm", False)
    user.click(results.choices.auto)
    assert (method_of(user), user.result.clusters) == ("gath-geva", 3)


def test_an_alternative_is_one_click_away_and_the_others_stay(user):
    user.open(WINE)
    first, second = user.result.findings.alternatives
    for each in (first, second):
        button = user.button(f"{each.clusters} (")
        assert f"{each.stability:.0%}" in button.toolTip()
        user.click(button)
        assert user.result.clusters == each.clusters


def test_a_slider_keeps_the_method_on_screen(user, tmp_path):
    pd.DataFrame(make_moons(500, noise=0.05, random_state=0)[0], columns=["a", "b"]).to_csv(
        tmp_path / "m.csv", index=False
    )
    user.open(tmp_path / "m.csv")
    user.space.parameters.clusters.slider.setValue(3)
    user.settle()
    assert (method_of(user), user.result.clusters) == ("any-shape", 3)
    user.command("undo")
    assert user.desk.project.settings.method == "auto"
