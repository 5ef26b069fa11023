"""Steps that make the table to cluster from the table that was read."""
