"""What an organizer posts for everybody to see: announcements, a logo and a banner."""
