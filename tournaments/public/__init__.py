"""The pages that a visitor comes to first."""
