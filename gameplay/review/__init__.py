"""The coach: a hand's decisions as the strong bot judges them, and what a player's add up to."""
