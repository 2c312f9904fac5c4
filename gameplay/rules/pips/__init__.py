"""Faces made of dice pips, which the dominoes, Changpai and the dice all have."""
