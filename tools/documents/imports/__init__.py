"""From the rows of a spreadsheet to records."""
