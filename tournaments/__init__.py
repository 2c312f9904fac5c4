"""Tournaments: entries, rounds and the leaderboard."""
