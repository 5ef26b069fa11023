"""Fuzzy c-means clustering for analysts who do not code."""

__version__ = "2.0.0"
