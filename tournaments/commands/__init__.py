"""What an organizer can do to a tournament."""
