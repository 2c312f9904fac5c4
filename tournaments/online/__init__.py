"""Online stages: the players' links, their way to the seat, and a round's tables."""
