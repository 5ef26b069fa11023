import numpy as np
from numpy.testing import assert_array_equal

from fcm_desktop.analysis.styles import ColorMemory, Naming
from tests.helpers import FOUR, analyzed, blobs


def test_names_and_colors_follow_their_rows():
    before, after = analyzed(FOUR, clusters=4), analyzed(-FOUR, clusters=4)
    old, new = before.placed.labels[0], after.placed.labels[0]
    moved = Naming().named(before, old, "Corner").colored(before, old, "#123456").styles(after)
    assert old != new
    assert (moved.names[new], moved.colors[new]) == ("Corner", "#123456")
    assert moved.given_names.count("") == 3


def test_own_colors_are_handed_on_and_remembered():
    memory, four = ColorMemory(), analyzed(FOUR, clusters=4)
    first = np.array(memory.colors_for(four))[four.placed.labels]
    five = analyzed(FOUR, clusters=5)
    assert np.mean(np.array(memory.colors_for(five))[five.placed.labels] == first) > 0.8
    memory.colors_for(analyzed(FOUR, clusters=2))
    renumbered = analyzed(-FOUR, clusters=4)
    assert_array_equal(np.array(memory.colors_for(renumbered))[renumbered.placed.labels], first)


def test_a_name_stays_with_a_rare_cluster_of_a_large_table():
    result = analyzed(blobs([[0, 0], [9, 9], [900, 0]], [9000, 9000, 3])[0], clusters=3)
    rare = int(result.sizes.argmin())
    assert result.sizes[rare] == 3
    assert Naming().named(result, rare, "Rare").styles(result).names[rare] == "Rare"
