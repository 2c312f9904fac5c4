"""Pictures to share. The server lays one out, and the reader's browser paints it."""
