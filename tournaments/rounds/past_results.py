"""The results that a draw or a cut rested on, from the matches' events."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple
from uuid import UUID

from gameplay.events import (
    OPEN_OUTCOMES,
    MatchCancelled,
    MatchConfirmed,
    MatchOpened,
    MatchReopened,
)
from gameplay.matches.fold import fold_hands
from ledger.events import Recorded
from tournaments.domain import events
from tournaments.domain.state import MatchResult, TournamentState


class PastResult(NamedTuple):
    # The number of the match's last event by then.
    seq: int
    result: MatchResult
    # The match's totals have changed since.
    is_corrected: bool


class PastResults:
    """Each match's result at every head that the tournament's draws and cuts name."""

    def __init__(self, tournament: Sequence[Recorded]) -> None:
        self.heads: dict[UUID, set[str]] = {}
        self._results: dict[tuple[UUID, str], PastResult] = {}
        for event in tournament:
            if isinstance(event.fact, events.RoundsDrawn | events.CutMade):
                for match, head in event.fact.rests_on.items():
                    self.heads.setdefault(match, set()).add(head)

    def add_match(self, match: UUID, recorded: Sequence[Recorded]) -> None:
        heads = self.heads.get(match, ())
        for event in (each for each in recorded if each.hash in heads):
            then, now = _result_after(match, recorded[: event.seq]), _result_after(match, recorded)
            past = PastResult(event.seq, then, then.totals != now.totals)
            self._results[match, event.hash] = past

    def at(self, heads: dict[UUID, str]) -> dict[UUID, PastResult]:
        """Without those whose match never had that head."""
        return {pair[0]: self._results[pair] for pair in heads.items() if pair in self._results}


def no_result(match: UUID) -> MatchResult:
    return MatchResult(match, [], 0, 0, 0, False, False)


def with_results(state: TournamentState, past: dict[UUID, PastResult]) -> TournamentState:
    def result(of: MatchResult) -> MatchResult:
        return past[of.match].result if of.match in past else of

    rounds = [each._replace(results=[*map(result, each.results)]) for each in state.rounds]
    return replace(state, rounds=rounds)


def _result_after(match: UUID, recorded: Sequence[Recorded]) -> MatchResult:
    opened = recorded[0].fact
    assert isinstance(opened, MatchOpened)
    hands = fold_hands(recorded).values()
    scored = [h.verdict for h in hands if h.verdict and h.verdict.outcome not in OPEN_OUTCOMES]
    totals = [sum(each.deltas[seat] for each in scored) for seat in range(len(opened.seats))]
    confirmations = [
        isinstance(event.fact, MatchConfirmed)
        for event in recorded
        if isinstance(event.fact, MatchConfirmed | MatchReopened | MatchCancelled)
    ]
    confirmed, ever = any(confirmations[-1:]), any(confirmations)
    return MatchResult(
        match, totals, len(hands), len(scored), opened.planned_hands, confirmed, ever
    )
