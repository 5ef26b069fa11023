"""Every automatic choice, as short rules with named thresholds."""
