"""The documents of a tournament, as pages to print."""
