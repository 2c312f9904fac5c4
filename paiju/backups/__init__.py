"""Backing up and restoring a whole installation."""
