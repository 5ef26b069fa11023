"""The settings, columns and results beside the views."""
