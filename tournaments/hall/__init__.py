"""Running the hall: the control page, clock and poster."""
