"""Writing notes on moves, and publishing them."""
