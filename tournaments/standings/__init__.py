"""The pages and routes that show the standings."""
