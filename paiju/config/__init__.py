"""What the settings are built from: paths, databases and logging."""
