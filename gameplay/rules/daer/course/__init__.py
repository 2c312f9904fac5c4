"""Da'er for a newcomer. Tests hold each figure in the lessons to the engine, by its name."""
