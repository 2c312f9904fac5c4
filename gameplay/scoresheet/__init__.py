"""A match's score sheet, its history, and the forms that change it."""
