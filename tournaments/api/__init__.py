"""The API's tournaments."""
