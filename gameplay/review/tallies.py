"""What one seat's decisions in one hand add up to."""

from msgspec import Struct

from gameplay.review.judging import HandReview
from gameplay.review.plays import Play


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
    for each in sorted(review.decisions, key=lambda each: -(each.loss or 0)):
        tallies[each.seat].decisions += 1
        if each.mistake:
            mistake = Mistake(each.mistake, each.loss or 0, play.line_of(each.after))
            tallies[each.seat].mistakes.append(mistake)
    return tallies
