"""The leaders and coaches whom entry forms name."""
