"""From cells of text to numbers, categories and gaps."""
