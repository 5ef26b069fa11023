"""Marks as pyqtgraph items: for the plots that move."""
