"""The report: its content, and that as a web page, a PDF and slides."""
