"""Online tables: the server deals and judges, and each player has a device."""
