"""A tournament's events, regulations and state. Pure."""
