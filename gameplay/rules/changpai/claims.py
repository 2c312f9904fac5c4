"""A claim, as `paiju score` and the calculator take it: one seat's cards, apart from any play."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from frame.phrases import phrase
from frame.refusals import Refused
from gameplay.rules.card_text import Cards
from gameplay.rules.changpai.cards import COPIES, PARTNERS, fifth_copy
from gameplay.rules.changpai.options import HouseRules
from gameplay.rules.changpai.winning import (
    BIG_GROUPS,
    SMALL_GROUPS,
    Claim,
    Meld,
    Win,
    judge_claim,
    waits,
)
from gameplay.rules.events import read_cards, wrong_value
from gameplay.rules.options import Option
from gameplay.rules.pips import faces
from gameplay.rules.protocol import Answer, Calculator, Game, Key


def answer(game: Game, rules: HouseRules, raw: Mapping[str, Any]) -> Answer:
    hand = read_cards(game, "hand", _given(raw, "hand", "")).split()
    melds = _read_melds(game, _given(raw, "melds", []))
    for card, count in Counter([*hand, *(card for meld in melds for card in meld)]).items():
        if count > COPIES:
            raise fifth_copy(card)
    groups = (len(hand) + 1) // 2 + len(melds)
    # A player can be a group out, which is no win. More than that is a slip of the typist.
    if not hand or groups > BIG_GROUPS + 1:
        cause = phrase("A hand has nine groups, or three, and at least one of them is concealed.")
        raise Refused("impossible_claim", cause)
    small = _flag(raw, "small")
    if small and any(len(meld) == 2 for meld in melds):
        cause = phrase("The small hand never eats, so it has no laid group of two.")
        raise Refused("impossible_claim", cause)
    claim = Claim(hand, melds, small, _flag(raw, "dang"))
    judged = judge_claim(rules, claim)
    if isinstance(judged, Win):
        return Answer(judged)
    one_short = len(hand) % 2 and raw.get("waiting") is True
    return Answer(None, judged, list(waits(rules, claim)) if one_short else None)


def _given(raw: Mapping[str, Any], key: str, default: object) -> Any:
    return default if raw.get(key) is None else raw[key]


def _flag(raw: Mapping[str, Any], key: str) -> bool:
    value = _given(raw, key, False)
    if type(value) is not bool:
        raise wrong_value(key, phrase("true or false"), value)
    return value


def _read_melds(game: Game, given: Any) -> list[Meld]:
    if type(given) is not list or len(given) > BIG_GROUPS:
        raise wrong_value("melds", phrase("a list of at most nine groups of cards"), given)
    melds: list[Meld] = [read_cards(game, "melds", text).split() for text in given]
    for meld in melds:
        is_pair = len(meld) == 2 and meld[1] in PARTNERS[meld[0]]
        if not is_pair and (len(meld) < 3 or len(set(meld)) > 1):
            cause = phrase(
                "“%(cards)s” is no group: that is two cards of 14 pips, or three or four alike.",
                cards=Cards(" ".join(meld)),
            )
            raise Refused("no_group", cause)
    return melds


def _from_form(filled: Mapping[str, Any]) -> dict[str, Any]:
    sets = [" ".join([card] * count) for card, count in Counter(filled["sets"].split()).items()]
    melds = [*filled["eaten"], *sets]
    return _from_arguments({"hand": filled["hand"], "melds": melds, "dang": filled["dang"]})


def _from_arguments(typed: Mapping[str, Any]) -> dict[str, Any]:
    hand = f"{typed['hand']} {typed.get('card') or ''}"
    # A person need not say which hand it is, since the two are far apart in size.
    small = len(faces.spell(hand).split()) // 2 + len(typed["melds"]) <= SMALL_GROUPS + 1
    return {"small": small, "waiting": True, **typed, "hand": hand}


CALCULATOR = Calculator(
    (
        Key(
            "hand",
            "cards",
            phrase("Concealed cards"),
            hint=phrase("With the winning card. Without it, you see what the hand waits for."),
        ),
        Key("eaten", "groups", phrase("Groups laid by chi"), required=False, group_size=2),
        Key(
            "sets",
            "cards",
            phrase("Sets laid"),
            required=False,
            hint=phrase("All three or four cards of each."),
        ),
    ),
    (
        Option(
            "dang", phrase("Holds the dang marker"), phrase("A big hand needs 2 more tuo."), False
        ),
    ),
    _from_form,
    _from_arguments,
)
