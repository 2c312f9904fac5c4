"""Matches: recording, corrections and the replay viewer."""
