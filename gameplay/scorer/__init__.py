"""The scorer's page, on a phone at the table."""
