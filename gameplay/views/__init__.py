"""A match's pages."""
