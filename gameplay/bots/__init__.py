"""Bots of each level, for any game."""
