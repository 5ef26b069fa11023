from fcm_desktop.analysis.settings import Settings
from fcm_desktop.project.history import History
from fcm_desktop.project.project import Project
from tests.helpers import IRIS, read


def test_undo_redo_and_joined_edits():
    start = Project.of(read(IRIS), Settings())
    history = History(start)
    for count, continues in ((3, False), (4, True), (5, True), (6, False)):
        history.push("Change clusters", history.current.with_settings(clusters=count), continues)
    assert [each.settings.clusters for each in history.projects] == [None, 5, 6]
    history.step(-2)
    assert (history.current, history.undo_text, history.redo_text) == (start, "", "Change clusters")
    history.push("Change seed", start.with_settings(seed=1))
    assert (len(history.projects), history.undo_text, history.redo_text) == (2, "Change seed", "")
