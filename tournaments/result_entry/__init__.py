"""Entering a round's paper sheets."""
