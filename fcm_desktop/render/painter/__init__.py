"""Marks through a QPainter, on any thread: for files and many-panel charts."""
