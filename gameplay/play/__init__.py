"""The table as a player has it: online, in practice and in the lessons."""
