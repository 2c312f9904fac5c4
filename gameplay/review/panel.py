"""The coach's panel for one hand. It holds every decision, and its script shows one at a time."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from frame.phrases import Phrase, from_json, phrase
from gameplay.catalogue.table_drawing import short_names
from gameplay.review.chart import chart_of
from gameplay.review.judging import HandReview, JudgedChoice, JudgedDecision
from gameplay.review.plays import Play
from gameplay.review.tallies import tallies_of
from gameplay.rules.events import event_type
from gameplay.rules.protocol import CARD_SHAPES, Choice, Game

COSTLIEST = 3


class ShownChoice(NamedTuple):
    # Among the decision's choices, the best first.
    place: int
    label: Phrase | None
    groups: Sequence[str]
    points: str
    win: str
    reason: Phrase | None
    is_played: bool
    is_best: bool
    mistake: Phrase | None
    # What it gives up against the best.
    loss: str


class ShownDecision(NamedTuple):
    move: int
    seat: int
    choices: Sequence[ShownChoice]
    # In an order that tells nothing of their worth.
    to_try: Sequence[ShownChoice]
    played: ShownChoice
    mistake: Phrase | None
    loss: float


def panel_of(play: Play, review: HandReview, names: Sequence[str]) -> dict[str, Any]:
    decisions = [_shown(play, each) for each in review.decisions]
    mistakes = sorted((each for each in decisions if each.mistake), key=lambda each: -each.loss)
    # By viewpoint: everybody's, and then each seat's own.
    costliest = [
        [each for each in mistakes if seat in (None, each.seat)][:COSTLIEST]
        for seat in (None, *range(play.rules.seats))
    ]
    return {
        "game": play.rules.game,
        "names": short_names(names),
        "decisions": decisions,
        "costliest": costliest,
        "chart": chart_of(play, review),
        "tallies": tallies_of(play, review),
    }


def _shown(play: Play, decision: JudgedDecision) -> ShownDecision:
    game = play.rules.game
    mistakes = game.coach.mistakes if game.coach else {}
    choices = [_choice(game, mistakes, decision, place) for place in range(len(decision.choices))]
    to_try = sorted(choices, key=lambda each: _order(game, decision.choices[each.place]))
    return ShownDecision(
        play.line_of(decision.after),
        decision.seat,
        choices,
        to_try,
        choices[decision.played],
        mistakes.get(decision.mistake or ""),
        decision.loss or 0,
    )


def _choice(
    game: Game, mistakes: Mapping[str, Phrase], decision: JudgedDecision, place: int
) -> ShownChoice:
    choice, best = decision.choices[place], decision.choices[0]
    types = {each.move and each.move["type"] for each in decision.choices}
    label = event_type(game, choice.move["type"]).label if choice.move else phrase("Pass")
    return ShownChoice(
        place,
        label if len(types) > 1 else None,
        _groups(game, choice.move),
        f"{round(choice.points or 0, 1) + 0:+.1f}".replace("-", "\N{MINUS SIGN}"),
        f"{choice.win or 0:.0%}",
        from_json(choice.reason),
        place == decision.played,
        place == 0,
        mistakes.get(choice.mistake or ""),
        f"{(best.points or 0) - (choice.points or 0):.1f}",
    )


def _groups(game: Game, move: Choice) -> Sequence[str]:
    """The columns that it lays, or else its card."""
    if move is None:
        return ()
    keys = event_type(game, move["type"]).keys
    values = [move[key.name] for key in keys if key.shape in CARD_SHAPES and key.name in move]
    return next((each for each in values if isinstance(each, list)), values)


def _order(game: Game, choice: JudgedChoice) -> tuple[bool, str, list[int]]:
    cards = [card for group in _groups(game, choice.move) for card in game.split(group)]
    return choice.move is None, (choice.move or {}).get("type", ""), [*map(game.kinds.index, cards)]
