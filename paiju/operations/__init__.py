"""Running an installation: health, rate limits, verifying and rebuilding."""
