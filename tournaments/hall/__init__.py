"""Running the hall: the control page, clock, projector and poster."""
