"""Three dice 三骰."""
