"""The members' list, into and out of spreadsheets."""
