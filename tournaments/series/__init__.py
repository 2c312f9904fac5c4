"""Several tournaments, added up."""
