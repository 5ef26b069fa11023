"""Progress and cancellation for long work, whichever thread or program runs it."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

# In seconds, lest a job that holds a lock and the window wait for each other.
_LONGEST_PAUSE = 0.05

_no_frame_due = threading.Event()
_no_frame_due.set()


class Cancelled(Exception):
    """Unwinds a job whose monitor was cancelled."""


class Monitor:
    """A job overwrites these slots and a watcher polls them, so updates never queue."""

    def __init__(self, on_report: Callable[[str, float | None], None] | None = None) -> None:
        self.cancelled = False
        self.stage = ""
        self.fraction: float | None = None
        self.partials: dict[type, object] = {}
        self.on_report = on_report

    def check(self) -> None:
        """Raises Cancelled if the job should stop, and lets a frame that is being drawn finish."""
        if self is not _UNWATCHED and not _no_frame_due.is_set():
            _no_frame_due.wait(_LONGEST_PAUSE)
        if self.cancelled:
            raise Cancelled


_UNWATCHED = Monitor()
_current: ContextVar[Monitor] = ContextVar("monitor")


def current() -> Monitor:
    return _current.get(_UNWATCHED)


@contextmanager
def watched_by(monitor: Monitor) -> Iterator[None]:
    token = _current.set(monitor)
    try:
        yield
    finally:
        _current.reset(token)


@contextmanager
def ahead_of_jobs() -> Iterator[None]:
    """Jobs pause at their next check, so that this has the cores and the interpreter to itself."""
    _no_frame_due.clear()
    try:
        yield
    finally:
        _no_frame_due.set()


def report(stage: str, fraction: float | None = None) -> None:
    """Say what the job is doing. Raises Cancelled if it should stop."""
    monitor = current()
    monitor.check()
    monitor.stage, monitor.fraction = stage, fraction
    if monitor.on_report:
        monitor.on_report(stage, fraction)


def publish(partial: object) -> None:
    """Offer an unfinished result to whoever is watching. It replaces the last of its type."""
    if current() is not _UNWATCHED:
        current().partials[type(partial)] = partial
