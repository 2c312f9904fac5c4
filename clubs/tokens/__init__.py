"""API tokens, which are scoped and revocable."""
