"""What shape groups of rows have: islands, ellipses, and the dips in density between them."""
