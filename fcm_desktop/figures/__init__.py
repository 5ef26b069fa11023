"""Figures as data: panels of typed marks. No Qt."""
