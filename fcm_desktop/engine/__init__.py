"""Fuzzy clustering of a NumPy matrix. No Qt and no pandas."""

from fcm_desktop.engine.fitting import Fit, fit
from fcm_desktop.engine.settings import FitSettings

__all__ = ["Fit", "FitSettings", "fit"]
