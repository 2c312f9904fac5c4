"""Loading, recording and correcting a match, and who may see it."""
