"""A claim from what a person taps or types."""

from collections.abc import Mapping
from typing import Any

from frame.phrases import phrase, quoted
from frame.refusals import Refused
from gameplay.rules.options import Option
from gameplay.rules.protocol import Calculator, Key

_ONE_EACH = phrase("One card for each column is enough.")
_SET_SIZES = {"peng": 3, "zhao": 4, "long": 4}

BOXES = (
    Key("hand", "cards", phrase("Concealed cards"), hint=phrase("Without the winning card.")),
    Key(
        "card",
        "card",
        phrase("The winning card"),
        required=False,
        hint=phrase("Leave it empty to see what the hand waits for."),
    ),
    Key("chi", "groups", phrase("Columns laid by chi"), required=False, group_size=3),
    Key("peng", "cards", phrase("Columns laid by peng"), required=False, hint=_ONE_EACH),
    Key("zhao", "cards", phrase("Columns laid by zhao"), required=False, hint=_ONE_EACH),
    Key("long", "cards", phrase("Columns laid as a long"), required=False, hint=_ONE_EACH),
)

ARRIVAL = Option(
    "arrival",
    phrase("How the winning card came"),
    phrase("Some patterns depend on it."),
    "draw",
    choices={
        "draw": phrase("Drawn by another seat"),
        "own_draw": phrase("Drawn by the winner"),
        "discard": phrase("Discarded"),
        "discard di": phrase("The dealer's first discard"),
        "discard huilong": phrase("To the dealer, the first discard of another seat"),
        "draw haidi": phrase("The last card, drawn by another seat"),
        "own_draw haidi": phrase("The last card, drawn by the winner"),
    },
)


def claim_from(filled: Mapping[str, Any]) -> dict[str, Any]:
    source, _, timing = filled["arrival"].partition(" ")
    melds = [{"kind": "chi", "cards": cards} for cards in filled["chi"]]
    for kind, size in _SET_SIZES.items():
        melds += [{"kind": kind, "cards": card * size} for card in dict.fromkeys(filled[kind])]
    return {
        "hand": filled["hand"],
        "melds": melds,
        "card": filled["card"] or None,
        "source": source,
        "timing": timing or None,
        "waiting": not filled["card"],
    }


def _from_arguments(typed: Mapping[str, Any]) -> dict[str, Any]:
    melds = [_meld(text) for text in typed["melds"]]
    return {**typed, "melds": melds, "waiting": typed["card"] is None}


def _meld(text: str) -> dict[str, str]:
    kind, colon, cards = text.replace("：", ":").partition(":")
    if not colon:
        cause = phrase("Write “%(text)s” as KIND:CARDS, such as peng:七七七.", text=quoted(text))
        raise Refused("bad_value", cause)
    return {"kind": kind, "cards": cards}


CALCULATOR = Calculator(BOXES, (ARRIVAL,), claim_from, _from_arguments)
