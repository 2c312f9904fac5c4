"""Luzhou Da'er 泸州大贰, by the Hejiang rules."""
