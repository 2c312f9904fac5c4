"""Online tables among friends: the waiting room, from its link to its match."""
