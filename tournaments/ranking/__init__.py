"""Standings, and what follows from them: cuts and the next draw. Pure."""
