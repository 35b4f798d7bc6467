"""The standings as CSV and as a workbook."""
