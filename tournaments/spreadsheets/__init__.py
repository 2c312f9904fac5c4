"""Entry forms in, and seating, results and standings out."""
