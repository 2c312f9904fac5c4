"""What a table asks of its players, and when their answers have decided the next event."""

from collections.abc import Mapping, Sequence

from frame.phrases import phrase
from frame.refusals import Refused
from gameplay.rules.chance import Chance
from gameplay.rules.protocol import Choice, DealtHand, Event, Game

Asked = Mapping[int, Sequence[Choice]]


def asked_in(game: Game, hand: DealtHand) -> dict[int, list[Choice]]:
    """The choices of each seat that is to act. A seat with only one need not be asked."""
    asked = {}
    for seat in hand.to_act():
        choices = list(hand.choices(seat))
        is_owed = all(each and each["type"] in game.compulsory_moves for each in choices)
        asked[seat] = choices[:1] if is_owed else choices
    return asked


def offered(choices: Sequence[Choice], move: Choice) -> Choice:
    """The table's own copy of the move that a player sent, since JSON's `true` would pass for 1."""
    if move not in choices:
        raise Refused("no_choice", phrase("That is not among this seat's choices now."))
    return choices[choices.index(move)]


def settled(hand: DealtHand, asked: Asked, chance: Chance) -> Event | None:
    """The next event, once no seat that has yet to answer could change it.

    A seat that has answered is given with that one choice.
    """
    last = {seat: choices[-1] for seat, choices in asked.items()}
    event = hand.resolve(last, chance)
    others = ({seat: each} for seat, choices in asked.items() for each in choices[:-1])
    return event if all(hand.resolve(last | other, chance) == event for other in others) else None


def is_open_turn(game: Game, asked: Asked) -> bool:
    """Whether it is a turn to play from the hand, which all the table can tell anyway."""
    return any(
        len(choices) > 1 and any(each and each["type"] in game.moves_from_hand for each in choices)
        for choices in asked.values()
    )
