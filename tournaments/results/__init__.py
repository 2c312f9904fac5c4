"""What a tournament adds to its matches' official results: the dates, and its rulings."""
