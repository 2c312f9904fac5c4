"""The members' list: finding, keeping, merging, exporting and erasing people."""
