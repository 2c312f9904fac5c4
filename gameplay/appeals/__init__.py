"""Appeals against a hand, and calls for a referee."""
