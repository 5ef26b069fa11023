"""Charts as values, painted by the same code into pyqtgraph views and into files."""
