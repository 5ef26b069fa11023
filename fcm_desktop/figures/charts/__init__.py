"""The charts of a result. Each is listed once, in `figures/catalog.py`."""
