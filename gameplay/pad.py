"""The legal moves, laid out as a scorer's buttons."""

import json
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from frame.phrases import Phrase, phrase
from gameplay.rules.events import CARD, SEAT, asides, tell
from gameplay.rules.protocol import Event, Game, Hand

# More choices than this are folded away, unless they are what is due.
_FEW = 3
# More than this can't be taken in at a glance.
_MANY = 21


class Button(NamedTuple):
    move: str
    told: Phrase
    cards: list[str]
    asides: list[Phrase]


class Choice(NamedTuple):
    """One seat's one kind of move, with a button for each way to make it."""

    seat: int | None
    label: Phrase
    # A gap stands for a card that can't be played, so that the others keep their places.
    buttons: Sequence[Button | None]
    is_due: bool
    is_one_card: bool
    is_part: bool = False

    @property
    def is_folded(self) -> bool:
        return not self.is_due and (self.is_part or len(self.buttons) > _FEW)


class Pad(NamedTuple):
    choices: list[Choice]
    # The type and seat of a move whose cards are tapped in, since buttons can't offer them all.
    tapped_in: tuple[str, int | None] | None


def pad_for(game: Game, hand: Hand) -> Pad:
    due = hand.due()
    choices: list[Choice] = []
    tapped_in = due if due and game.events[due[0]].tapped_in else None
    for turn, group in groupby(hand.legal_moves(), lambda m: (m["type"], m.get("seat"))):
        moves = list(group)
        if turn == tapped_in:
            if len(moves) > _MANY:
                continue
            tapped_in = None
        choices += _choices(game, moves, is_due=turn == due)
    return Pad(choices, tapped_in)


def _choices(game: Game, moves: list[Event], is_due: bool) -> Iterator[Choice]:
    kind, seat = game.events[moves[0]["type"]], moves[0].get("seat")
    buttons = [_button(game, move) for move in moves]
    is_one_card = kind.keys == (SEAT, CARD)
    if is_one_card and len(moves) > _FEW:
        by_card = {move["card"]: button for move, button in zip(moves, buttons, strict=True)}
        yield Choice(seat, kind.label, [by_card.get(card) for card in game.kinds], is_due, True)
    elif len(buttons) <= _MANY or len(parts := _parts(game, buttons)) == 1:
        yield Choice(seat, kind.label, buttons, is_due, is_one_card)
    else:
        for place, (name, part) in enumerate(parts):
            label = phrase("%(move)s (%(aside)s)", move=kind.label, aside=name)
            # The first part is the commonest, unless the parts differ only by an aside.
            is_open = is_due and not place and not part[0].asides
            yield Choice(seat, label, part, is_open, is_one_card=False, is_part=True)


def _parts(game: Game, buttons: list[Button]) -> list[tuple[Phrase, list[Button]]]:
    """A long list, parted by what is said aside or else by the number of cards."""

    def name_of(button: Button) -> Phrase:
        count = len(game.split(button.cards[0]))
        return button.asides[0] if button.asides else phrase("%(count)s at a time", count=count)

    return [(name, list(part)) for name, part in groupby(buttons, name_of)]


def _button(game: Game, move: Event) -> Button:
    shown: list[str] = []
    for key in game.events[move["type"]].keys:
        if key.shape == "groups":
            shown = move[key.name]
        elif key.shape in ("card", "cards", "covered_card", "covered_cards") and key.name in move:
            shown.append(move[key.name])
    return Button(json.dumps(move, ensure_ascii=False), tell(game, move), shown, asides(game, move))
