"""What every page and message shares: the base template, styles, phrases and refusals."""
