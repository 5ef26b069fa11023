"""The dialog in which a shaping step is made, and a form for each kind."""
