"""A club's seasons and their leaderboards."""
