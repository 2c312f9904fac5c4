"""Da'er's rule options."""

from typing import NamedTuple

from frame.phrases import phrase
from gameplay.rules.options import Option
from gameplay.rules.refereed import FOUL_POINTS


class HouseRules(NamedTuple):
    scoring: str
    min_hu: int
    cap: int | None
    dead_cards: int
    win_claims_set: bool
    peng_upgrade: bool
    discarder_pays: bool
    foul_points: int


OPTIONS = (
    Option(
        "scoring",
        phrase("Scoring system"),
        phrase("Tiers go by the hu of the hand; mingtang multiplies its patterns."),
        "tiers",
        choices={"tiers": phrase("Tiers (打棒棒)"), "mingtang": phrase("Mingtang (名堂)")},
    ),
    Option(
        "min_hu",
        phrase("Least hu for a win"),
        phrase("A win with fewer than 10 hu is tier 1."),
        10,
        span=(0, 1000),
    ),
    Option(
        "cap",
        phrase("Mingtang cap"),
        phrase("The most kai that one hand scores. Leave it empty for no cap."),
        32,
        span=(1, 1_000_000_000),
        may_be_null=True,
    ),
    Option(
        "dead_cards",
        phrase("Bottom cards never drawn"),
        phrase("The stock has 19 cards; this many stay on the table."),
        1,
        span=(0, 2),
    ),
    Option(
        "win_claims_set",
        phrase("A winning card must make its peng or zhao"),
        phrase("Otherwise it may also join a chi column or the pair."),
        True,
    ),
    Option(
        "peng_upgrade",
        phrase("A drawn fourth card turns a peng into a zhao"),
        phrase("The seat that laid the peng must then claim it."),
        False,
    ),
    Option(
        "discarder_pays",
        phrase("The discarder of the winning card loses for both"),
        phrase("Otherwise each loser gives up an equal share."),
        False,
    ),
    Option(
        FOUL_POINTS,
        phrase("Points for a foul"),
        phrase("Given to each other playing seat. Left empty: 4 with tiers, 8 with mingtang."),
        lambda options: 4 if options["scoring"] == "tiers" else 8,
        span=(0, 1_000_000),
    ),
)
