"""CSV files, the summary and the workbook."""
