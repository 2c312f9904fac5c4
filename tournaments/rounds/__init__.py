"""Drawing and publishing rounds, and making cuts."""
