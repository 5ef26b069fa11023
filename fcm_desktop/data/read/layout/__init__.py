"""Tell titles, headers, totals and notes from the data."""
