"""An event from before the club had this system, known by its final standings alone."""
