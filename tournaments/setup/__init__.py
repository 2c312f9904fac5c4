"""Creating a tournament, its regulations, and finishing it."""
