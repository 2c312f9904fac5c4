"""Changpai's rule options."""

from typing import NamedTuple

from frame.phrases import phrase
from gameplay.rules.options import Option


class HouseRules(NamedTuple):
    min_tuo: int
    ladder: list[int]
    dang: str
    discarder_pays: bool
    foul: str


OPTIONS = (
    Option(
        "min_tuo",
        phrase("Least tuo for a big hand"),
        phrase("Most tables ask 18, and the older rule is 20."),
        18,
        span=(0, 100),
    ),
    Option(
        "ladder",
        phrase("Values of 0 to 4 fan"),
        phrase("Five numbers. Some places use 1, 2, 4, 8, 16."),
        (1, 2, 4, 16, 32),
        span=(0, 1_000_000),
    ),
    Option(
        "dang",
        phrase("The dang marker"),
        phrase("Its holder's share is doubled, and in a big hand it needs 2 more tuo."),
        "off",
        choices={
            "off": phrase("Not used"),
            "offered": phrase("Offered to each seat"),
            "forced": phrase("Offered, and a small hand with a pair must take it"),
        },
    ),
    Option(
        "discarder_pays",
        phrase("The discarder of the winning card loses for all three"),
        phrase("Otherwise each seat gives its own share."),
        False,
    ),
    Option(
        "foul",
        phrase("What a foul costs"),
        phrase("A penalty also ends the hand, and the offender deals the next."),
        "two_fan",
        choices={
            "two_fan": phrase("The value of 2 fan to each seat"),
            "four_fan": phrase("The value of 4 fan to each seat"),
            "forfeit_win": phrase("The offender's next win scores nothing"),
        },
    ),
)
