"""fcm-batch: the same analysis as the window, with no display."""
