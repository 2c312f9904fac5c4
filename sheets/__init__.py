"""Tables in and out: XLSX, CSV and pasted text."""
