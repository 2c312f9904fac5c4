"""Two tiles ranked by themselves, and for a person also the ways to set four."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from frame.phrases import phrase
from frame.refusals import Refused
from gameplay.rules.dominoes.tiles import COPIES, without
from gameplay.rules.events import read_cards
from gameplay.rules.options import Options
from gameplay.rules.paigow.ranking import Rank, ranks_under, ways_to_set
from gameplay.rules.protocol import Answer, Calculator, Game, Key
from gameplay.rules.verdicts import Explanation, Group


class Ways(NamedTuple):
    ways: Sequence[tuple[Rank, Rank]]

    def as_json(self) -> dict[str, Any]:
        return {
            "ways": [[{"cards": half.cards, **half.as_json()} for half in way] for way in self.ways]
        }

    def explain(self) -> Explanation:
        groups = [
            Group(
                phrase("High: %(high)s. Low: %(low)s.", high=high.name, low=low.name),
                " ".join(high.tiles + low.tiles),
            )
            for high, low in self.ways
        ]
        return Explanation(groups, (), [phrase("These are all the ways to set the four tiles.")])


def answer(game: Game, options: Options, claim: Mapping[str, Any]) -> Answer:
    tiles = read_cards(game, "hand", "" if claim.get("hand") is None else claim["hand"]).split()
    without(COPIES, tiles)
    ranks = ranks_under(options)
    if len(tiles) == 4 and claim.get("ways") is True:
        return Answer(Ways(ways_to_set(ranks, tiles)), can_win=False)
    if len(tiles) != 2:
        cause = phrase("A Pai Gow hand is ranked by two tiles, not %(given)s.", given=len(tiles))
        raise Refused("impossible_claim", cause)
    return Answer(ranks[tiles[0], tiles[1]], can_win=False)


def _for_a_person(given: Mapping[str, Any]) -> dict[str, Any]:
    return {**given, "ways": True}


_HINT = phrase("Two tiles to rank them, or four to see the ways to set them.")
CALCULATOR = Calculator(
    (Key("hand", "cards", phrase("The tiles"), hint=_HINT),), (), _for_a_person, _for_a_person
)
