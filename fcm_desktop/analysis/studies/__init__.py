"""Further checks on a result, run on request."""
