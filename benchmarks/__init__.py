"""Timings of every feature, beside the peers. Run `python3 packaging/dev.py benchmark`."""
