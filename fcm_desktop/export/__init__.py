"""What is handed over. Each export is listed once, in `registry.py`."""
