"""Hands gathered under a title, to read as one page."""
