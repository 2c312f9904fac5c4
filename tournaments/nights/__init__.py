"""Club night: who came, the tables drawn for them, and the evening's ranking."""
