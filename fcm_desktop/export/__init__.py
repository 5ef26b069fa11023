"""Tables, the workbook and the report text. No Qt."""
