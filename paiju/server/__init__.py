"""The web server: an event loop holds the connections, and Django answers on a few threads."""
