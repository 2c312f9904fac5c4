"""The change feed's topic for what an organizer posts."""

# A tournament's announcements, pictures and particulars.
PUBLICITY = "publicity"
