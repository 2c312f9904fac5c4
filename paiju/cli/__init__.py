"""The `paiju` command. Only the commands that need a database import Django."""
