"""A tournament's pictures to share, and any match's winning hands."""
