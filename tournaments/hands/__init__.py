"""A tournament's list of hands."""
