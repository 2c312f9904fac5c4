"""Putting a reveal's `face_down` into the moves that wrote those cards as unseen."""

from typing import NamedTuple

from gameplay.rules.pips import faces
from gameplay.rules.protocol import UNSEEN, Event

_COVERED_KEYS = {"lay": "cards", "hua": "card", "steal": "card"}


class Played(NamedTuple):
    line: int
    written: Event
    # With the cards that have been named since.
    known: Event


class _Gap(NamedTuple):
    move: int
    place: int
    stolen: bool
    named: bool


def unnamed_laid(log: list[Played], seat: int) -> int:
    return sum(not gap.stolen and not gap.named for gap in _gaps(log, seat))


def with_names(log: list[Played], seat: int, face_down: list[str]) -> list[Played]:
    """Few players remember their steals, so `face_down` may name only the cards that were laid.

    A second reveal may name them all again, or only those that are still unnamed.
    """
    every = _gaps(log, seat)
    laid = [gap for gap in every if not gap.stolen]
    readings = [every, laid, *([gap for gap in gaps if not gap.named] for gaps in (every, laid))]
    gaps = next((gaps for gaps in readings if len(gaps) == len(face_down)), None)
    if gaps is None:
        due = len(every) if len(face_down) > len(laid) else len(laid)
        raise faces.wrong_face_down(seat, due, len(face_down))
    log = log.copy()
    for gap, card in zip(gaps, face_down, strict=True):
        known = log[gap.move].known
        key = _COVERED_KEYS[known["type"]]
        cards = known[key].split()
        if cards[gap.place] == UNSEEN:
            cards[gap.place] = card
        elif card not in (cards[gap.place], UNSEEN):
            raise faces.named_otherwise(cards[gap.place], card)
        log[gap.move] = log[gap.move]._replace(known={**known, key: " ".join(cards)})
    return log


def _gaps(log: list[Played], seat: int) -> list[_Gap]:
    return [
        _Gap(move, place, written["type"] == "steal", known[key].split()[place] != UNSEEN)
        for move, (_, written, known) in enumerate(log)
        if (key := _COVERED_KEYS.get(written["type"])) and written["seat"] == seat
        for place, card in enumerate(written[key].split())
        if card == UNSEEN
    ]
