"""Ratings, the ladder, and a player's page."""
