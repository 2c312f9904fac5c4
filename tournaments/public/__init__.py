"""What visitors come for: the front page, an event's own page, a player's day, the seating."""
