"""A year's events, club nights and players, as a culture bureau asks for them."""
