"""Jielong 接龙, also called 顶牛: one chain, and the fewest folded pips win."""
