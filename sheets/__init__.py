"""Reading lists of people from files and pasted text, and writing tables as XLSX and CSV."""
