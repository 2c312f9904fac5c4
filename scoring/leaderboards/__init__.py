"""What seasons and series share: both are leaderboards that a club names and sets up."""
