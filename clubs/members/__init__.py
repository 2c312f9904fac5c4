"""The members' list: searching, editing and merging people."""
