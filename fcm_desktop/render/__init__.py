"""Marks on the screen and in files."""
