"""What one seat's decisions in one hand add up to."""

from collections.abc import Iterator

from msgspec import Struct

from gameplay.review.judging import HandReview, JudgedDecision
from gameplay.review.plays import Play
from gameplay.rules.events import BY_BOT


class Mistake(Struct, array_like=True):
    kind: str
    loss: float
    # The viewer's move at which the seat had to decide.
    move: int


class SeatTally(Struct, array_like=True):
    decisions: int
    # The costliest first.
    mistakes: list[Mistake]

    @property
    def sound(self) -> int:
        return self.decisions - len(self.mistakes)


def tallies_of(play: Play, review: HandReview) -> list[SeatTally]:
    """By the seat in the play."""
    tallies = [SeatTally(0, []) for _ in range(play.rules.seats)]
    for each in sorted(_by_people(play, review), key=lambda each: -(each.loss or 0)):
        tallies[each.seat].decisions += 1
        if each.mistake:
            mistake = Mistake(each.mistake, each.loss or 0, play.line_of(each.after))
            tallies[each.seat].mistakes.append(mistake)
    return tallies


def _by_people(play: Play, review: HandReview) -> Iterator[JudgedDecision]:
    """No record shows a pass, so it is taken for a bot's if its seat's last or next move is."""
    for seat in range(play.rules.seats):
        decisions = [each for each in review.decisions if each.seat == seat]
        moves = {
            each.after: event
            for each in decisions
            if each.choices[each.played].move and (event := play.events[each.after])["seat"] == seat
        }
        for each in decisions:
            before = max((at for at in moves if at <= each.after), default=None)
            after = min((at for at in moves if at >= each.after), default=None)
            if not any(moves[at].get(BY_BOT) for at in (before, after) if at):
                yield each
