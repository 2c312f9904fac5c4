"""Da'er's bots."""
