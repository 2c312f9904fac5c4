"""Creating and renaming a club, and appointing its staff."""
