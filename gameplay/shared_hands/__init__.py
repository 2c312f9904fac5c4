"""Showing one hand to somebody with no account, by a link."""
