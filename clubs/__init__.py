"""Clubs, their members, accounts, and who may do what."""
