"""Measures of how good a partition is. They decide nothing."""
