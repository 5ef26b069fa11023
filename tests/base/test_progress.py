import threading

from fcm_desktop.base import progress


def test_a_job_pauses_at_its_check_until_the_frame_is_drawn(monkeypatch):
    monkeypatch.setattr(progress, "_LONGEST_PAUSE", 60)
    job = threading.Thread(target=progress.Monitor().check)
    with progress.ahead_of_jobs():
        progress.current().check()  # The frame's own work does not wait.
        job.start()
        job.join(0.05)
        assert job.is_alive()
    job.join(30)
    assert not job.is_alive()
