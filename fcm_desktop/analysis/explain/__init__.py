"""What the clusters are like, and how far to trust them."""
