"""A class for each kind of stage. Pure."""
