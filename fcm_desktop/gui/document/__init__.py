"""What a window has open, and the work that follows from it."""
