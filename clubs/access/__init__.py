"""Permissions, and how the API authenticates its caller."""
