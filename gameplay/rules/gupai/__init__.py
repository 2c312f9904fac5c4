"""Gupai 骨牌 as Hunan plays it: 关点幺, and the Changde style."""
