"""How a tournament goes on: its regulations, its state, and what follows from them. Pure."""
