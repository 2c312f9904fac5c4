"""The big screen in the hall, and the remote that steers it."""
