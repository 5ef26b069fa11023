"""Fuzzy c-means clustering for analysts who do not code."""

__version__ = "1.0.0"
