"""Tien Gow 天九, scored as in Hong Kong."""
