"""Match points, standings and leaderboards."""
