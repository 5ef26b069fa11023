"""Reading tables, suggesting column roles, and preparing the matrix to cluster."""
