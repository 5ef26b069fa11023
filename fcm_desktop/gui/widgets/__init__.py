"""Controls and looks that know nothing of a document."""
