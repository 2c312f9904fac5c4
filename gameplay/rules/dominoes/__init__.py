"""The 32 Chinese dominoes 骨牌: what the games played with them share."""
