"""Revisions of the rules by which a tournament is drawn, cut and ranked.

A finished tournament keeps the one that it finished under. All others follow the latest.
Each draw and each cut records the one that made it.

1. The first release.
2. Whoever played nothing ranks last, and a disqualified player holds no place in a group, a
   bracket or a team's total. Each group sends on its own share, and its players are parted in a
   following knockout. A first-stage knockout is seeded by lot. Fillers take the empty seats.
"""

REVISION = 2
