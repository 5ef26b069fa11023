"""What each column is for, with the reason."""
