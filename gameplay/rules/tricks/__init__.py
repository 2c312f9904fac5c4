"""Trick play with the dominoes, which two games share."""
