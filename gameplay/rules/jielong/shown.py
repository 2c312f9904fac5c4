"""Scoring a hand of Jielong from the tiles that each seat folded."""

from collections.abc import Mapping
from typing import Any

from frame.phrases import Who, phrase
from gameplay.rules.dominoes.tiles import COPIES, without
from gameplay.rules.events import DEALER
from gameplay.rules.jielong.hand import HAND_SIZES
from gameplay.rules.jielong.scoring import judge_folds
from gameplay.rules.protocol import Key, Rules, WinningHand
from gameplay.rules.shown import impossible
from gameplay.rules.verdicts import Verdict


def _judge(rules: Rules, shown: Mapping[str, Any], carry: Mapping[str, Any]) -> Verdict:
    folded = [(tiles or "").split() for tiles in shown.get("folded", [None] * rules.seats)]
    without(COPIES, (tile for tiles in folded for tile in tiles))
    for seat, tiles in enumerate(folded):
        if len(tiles) > HAND_SIZES[rules.seats]:
            raise impossible(phrase("%(seat)s was not dealt so many tiles.", seat=Who(seat)))
    return judge_folds(folded, [(shown["dealer"] + n) % rules.seats for n in range(rules.seats)])


WINNING_HAND = WinningHand(
    (DEALER, Key("folded", "hands", phrase("Folded"), required=False)), _judge
)
