"""The change feed: versions of topics, copies kept by version, and streams that announce them."""
