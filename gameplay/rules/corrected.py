"""A hand whose points a referee has corrected. Its play, fouls and patterns stay."""

from collections.abc import Sequence
from typing import Any

from frame.phrases import phrase
from gameplay.rules.protocol import Event, Hand, Rules, Succession
from gameplay.rules.refereed import hand_over
from gameplay.rules.verdicts import Foul, Verdict


class CorrectedHand:
    over = True

    def __init__(self, rules: Rules, hand: Hand) -> None:
        self._rules, self._hand = rules, hand
        # A later penalty replaces the correction, as it does any result.
        self._correction: Event | None = None
        # Each correction's line, and the two seats whose players had changed places.
        self._swaps: list[tuple[int, list[int]]] = []

    def __getattr__(self, name: str) -> Any:
        return getattr(self._hand, name)

    def apply(self, event: Event, line: int) -> None:
        if event["type"] == "correction":
            self._correction = event
            self._swaps.append((line, event.get("swapped", [])))
        elif event["type"] in ("penalty", "reveal"):
            self._hand.apply(event, line)
            self._correction = None if event["type"] == "penalty" else self._correction
        else:
            raise hand_over()

    def verdict(self) -> Verdict:
        played = self._hand.verdict()
        fouls = tuple(map(self._by_its_player, played.fouls))
        if self._correction is None:
            return played._replace(fouls=fouls)
        deltas, winner = tuple(self._correction["deltas"]), self._correction.get("winner")
        remark = phrase("A referee corrected the points of this hand.")
        corrected = Verdict("entered", deltas, winner, fouls, remark=remark)
        has_ended = played.outcome not in ("unfinished", "pending")
        if not has_ended or (winner is None) != (played.winner is None):
            return corrected
        # Who discarded is known only of the winner whom the play shows.
        arrival = played.arrival if winner == played.winner else None
        return corrected._replace(outcome=played.outcome, score=played.score, arrival=arrival)

    def succession(self) -> Succession:
        correction, hand = self._correction, self._hand
        if correction is None or (hand.over and correction.get("winner") == hand.verdict().winner):
            return hand.succession()
        result = {**correction, "carry": hand.opening().get("carry", {})}
        return self._rules.game.after_result(self._rules.options, result, None)

    def due(self) -> None:
        return None

    def legal_moves(self) -> list[Event]:
        return []

    def hindsight(self, events: Sequence[Event]) -> list[Event]:
        known = iter(self._hand.hindsight([e for e in events if e["type"] != "correction"]))
        return [event if event["type"] == "correction" else next(known) for event in events]

    def _by_its_player(self, foul: Foul) -> Foul:
        for line, seats in self._swaps:
            if foul.line < line:
                foul = foul._replace(seat=exchanged(foul.seat, seats))
        return foul


def exchanged(seat: int, pair: Sequence[int]) -> int:
    return dict(zip(pair, reversed(pair), strict=True)).get(seat, seat)


def winner_after(winner: int | None, old: Sequence[int], correction: Event) -> int | None:
    """Who has won, once a hand that had this winner and these points is corrected."""
    new: list[int] = correction["deltas"]
    named: int | None = correction.get("winner")
    if winner is None or named not in (None, winner):
        return named
    exchange = (old[winner], new[winner])
    takers = [seat for seat, points in enumerate(new) if (points, old[seat]) == exchange]
    if len(takers) == 1 and new[takers[0]] > new[winner]:
        return takers[0]
    best = [seat for seat, points in enumerate(new) if points == max(new) > 0]
    # In some games a bonus can give another seat more than the winner.
    keeps_it = new[winner] == old[winner] or (new[winner] > 0 and old[winner] < max(old))
    if named is not None or winner in best or keeps_it:
        return winner
    return best[0] if len(best) == 1 else None
