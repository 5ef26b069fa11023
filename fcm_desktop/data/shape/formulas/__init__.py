"""Formulas over columns."""
