"""What the user has open, as a value; its edits; and the .fcm file. No Qt."""
