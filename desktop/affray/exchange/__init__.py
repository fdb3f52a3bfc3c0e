"""Reading pasted text and spreadsheets, and writing stat blocks, tables and recaps."""
