"""The steps from a table to an explained result. The window and fcm-batch both run them."""
