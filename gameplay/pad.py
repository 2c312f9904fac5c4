"""The legal moves, laid out as a scorer's buttons."""

import json
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from frame.phrases import Phrase
from gameplay.rules.events import CARD, SEAT, tell
from gameplay.rules.protocol import Event, Game, Hand

# More choices than this are folded away, unless they are what is due.
_FEW = 3


class Button(NamedTuple):
    move: str
    told: Phrase
    cards: list[str]


class Choice(NamedTuple):
    """One seat's one kind of move, with a button for each way to make it."""

    seat: int | None
    label: Phrase
    # A gap stands for a card that can't be played, so that the others keep their places.
    buttons: Sequence[Button | None]
    is_due: bool
    is_one_card: bool

    @property
    def is_folded(self) -> bool:
        return not self.is_due and len(self.buttons) > _FEW


def choices_in(game: Game, hand: Hand) -> list[Choice]:
    choices = []
    for (kind, seat), group in groupby(hand.legal_moves(), lambda m: (m["type"], m.get("seat"))):
        moves = list(group)
        is_one_card = game.events[kind].keys == (SEAT, CARD)
        buttons: list[Button | None] = [_button(game, move) for move in moves]
        if is_one_card and len(moves) > _FEW:
            by_card = {move["card"]: button for move, button in zip(moves, buttons, strict=True)}
            buttons = [by_card.get(card) for card in game.kinds]
        is_due = (kind, seat) == hand.due()
        choices.append(Choice(seat, game.events[kind].label, buttons, is_due, is_one_card))
    return choices


def _button(game: Game, move: Event) -> Button:
    shown: list[str] = []
    for key in game.events[move["type"]].keys:
        if key.shape == "groups":
            shown = move[key.name]
        elif key.shape in ("card", "cards") and key.name in move:
            shown = [move[key.name]]
    return Button(json.dumps(move, ensure_ascii=False), tell(game, move), shown)
