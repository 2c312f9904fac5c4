"""A claim, as `paiju score` takes it: one seat's cards, apart from any play."""

from collections.abc import Mapping
from typing import Any

from frame.phrases import phrase
from frame.refusals import Refused
from gameplay.rules.daer import cards
from gameplay.rules.daer.cards import KIND
from gameplay.rules.daer.columns import Column, column_of
from gameplay.rules.daer.options import HouseRules
from gameplay.rules.daer.table import HAND
from gameplay.rules.daer.winning import COLUMNS, Claim, best_win, waits, why_no_win
from gameplay.rules.events import one_of, read_card, read_cards, wrong_value
from gameplay.rules.protocol import Answer, Game

_MELDS = ("long", "zhao", "kan", "peng", "chi")
_TIMINGS = {
    "own_draw": ("haidi",),
    "draw": ("haidi",),
    "discard": ("di", "huilong"),
    "deal": ("tian",),
}
# A player can be a card or two out, which is no win. More than that is a slip of the typist.
_LEEWAY = 2


def answer(game: Game, rules: HouseRules, raw: Mapping[str, Any]) -> Answer:
    hand = read_cards(game, "hand", _given(raw, "hand", ""))
    melds = _read_melds(game, _given(raw, "melds", []))
    name = None if raw.get("card") is None else read_card(game, "card", raw["card"])
    every = hand + "".join(meld.cards for meld in melds)
    _check_count(len(every), sum(meld.is_four for meld in melds))
    cards.check_copies(cards.pack(every + (name or "")))
    held = cards.pack(hand) + sum(meld.pile for meld in melds if meld.kind == "kan")
    laid = tuple(meld for meld in melds if meld.kind != "kan")
    waiting = waits(rules, held, laid) if raw.get("waiting") is True else None
    if name is not None:
        claim = Claim(held, laid, KIND[name], *_read_arrival(raw))
    elif all(meld.kind == "long" for meld in laid):
        claim = Claim(held, laid, None, "deal", "tian")
    elif waiting is not None:
        return Answer(None, phrase("No winning card was named."), waiting)
    else:
        cause = phrase("A hand with claimed columns can't win on the deal. Name the winning card.")
        raise Refused("impossible_claim", cause)
    win = best_win(rules, claim)
    return Answer(win, None if win else why_no_win(rules, claim), waiting)


def _given(raw: Mapping[str, Any], key: str, default: object) -> Any:
    return default if raw.get(key) is None else raw[key]


def _read_melds(game: Game, melds: Any) -> list[Column]:
    if type(melds) is not list or len(melds) > COLUMNS or any(type(m) is not dict for m in melds):
        wanted = phrase("a list of at most seven objects with “kind” and “cards”")
        raise wrong_value("melds", wanted, melds)
    return [
        column_of(one_of("kind", m.get("kind"), _MELDS), read_cards(game, "cards", m.get("cards")))
        for m in melds
    ]


def _read_arrival(raw: Mapping[str, Any]) -> tuple[str, str | None]:
    source = one_of("source", _given(raw, "source", "draw"), tuple(_TIMINGS))
    if source == "deal":
        cause = phrase("A win on the deal has no winning card. Put every card in the hand.")
        raise Refused("impossible_claim", cause)
    if raw.get("timing") is None:
        return source, None
    timing = one_of("timing", raw["timing"], ("tian", "di", "huilong", "haidi"))
    if timing in _TIMINGS[source]:
        return source, timing
    if raw.get("source") is None and timing in _TIMINGS["discard"]:
        # Only a discard has these timings, so a claim need not say both.
        return "discard", timing
    cause = phrase(
        "The timing “%(timing)s” can't go with the source “%(source)s”.",
        timing=timing,
        source=source,
    )
    raise Refused("impossible_claim", cause)


def _check_count(count: int, fours: int) -> None:
    due = HAND + max(0, fours - 1)
    if not HAND - _LEEWAY <= count <= HAND + COLUMNS:
        cause = phrase(
            "The hand and its melds have %(count)s cards. Without the winning card "
            "such a hand has %(due)s.",
            count=count,
            due=due,
        )
        raise Refused("impossible_claim", cause)
