"""A club's seasons and ratings, shown to anyone once the club says so."""
