"""The sheet on the scorer's page. Most taps leave it as it was, so it is drawn once for them."""

from functools import lru_cache
from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from gameplay.events import OPEN_OUTCOMES
from gameplay.matches.fold import RecordedHand
from gameplay.matches.state import MatchState
from gameplay.scorer.pad import Pad
from gameplay.signatures.commands import signed_seats


class _Player(NamedTuple):
    name: str
    total: int
    signed: bool


class _Sheet(NamedTuple):
    players: tuple[_Player, ...]
    # Each hand's points, or None while it has no result.
    hands: tuple[tuple[int, ...] | None, ...]
    confirmed: bool
    may_sign: bool
    all_signed: bool


def sheet_of(pad: Pad, state: MatchState) -> SafeString:
    match, signed = pad.match, signed_seats(pad.match)
    seats = enumerate(zip(pad.viewer.names, match.totals, strict=True))
    sheet = _Sheet(
        players=tuple(_Player(name, total, seat in signed) for seat, (name, total) in seats),
        hands=() if match.by_totals else tuple(map(_points, state.hands.values())),
        confirmed=match.confirmed,
        may_sign=bool(pad.depths) and not match.confirmed and 0 < match.hands == match.scored_hands,
        all_signed=len(signed) == len(match.seats),
    )
    return _drawn(sheet, get_language())


def _points(hand: RecordedHand) -> tuple[int, ...] | None:
    verdict = hand.verdict
    return tuple(verdict.deltas) if verdict and verdict.outcome not in OPEN_OUTCOMES else None


@lru_cache(maxsize=2000)
def _drawn(sheet: _Sheet, language: str) -> SafeString:
    return render_to_string("scorer/sheet.html", sheet._asdict())
