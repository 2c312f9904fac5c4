"""Club play: matches that belong to no tournament."""
