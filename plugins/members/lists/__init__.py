"""Lists of members: reading a spreadsheet, and making its accounts."""
