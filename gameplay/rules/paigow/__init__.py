"""Pai Gow 牌九, with two tiles or with four."""
