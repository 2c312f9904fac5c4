"""Learning a game: its lessons, a puzzle a day, and its story."""
