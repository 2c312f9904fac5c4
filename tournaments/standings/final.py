"""The last table of a tournament, and who won it."""

from typing import NamedTuple

from frame.phrases import Phrase, phrase
from tournaments.domain.state import Round, TournamentState
from tournaments.formats.registry import format_of
from tournaments.ranking.standings import Standing, standings, tallies_in


class Final(NamedTuple):
    # Its last round so far.
    round: Round
    # By entry, best first.
    finalists: dict[int, Standing]
    # Their hand points in all of its rounds. Empty until it has a score.
    totals: dict[int, int]
    # Whether the places go by more than this one match.
    rests_on_more: bool
    is_decided: bool

    @property
    def champions(self) -> list[Standing]:
        """More than one only in a tie that nothing breaks."""
        return [row for row in self.finalists.values() if self.is_decided and row.rank == 1]


def place_name(rank: int) -> Phrase:
    names = {1: phrase("Champion"), 2: phrase("Runner-up"), 3: phrase("Third place")}
    return names.get(rank) or phrase("Place %(place)s", place=rank)


def is_decided(state: TournamentState, is_finished: bool) -> bool:
    """Whether no more play is to come."""
    if not state.rounds or state.still_out:
        return False
    return is_finished or (state.next_stage is None and format_of(state).rounds_left() <= 0)


def final_of(state: TournamentState, is_finished: bool) -> Final | None:
    """None until its seats are published."""
    stage_format = format_of(state)
    rounds = stage_format.rounds
    if state.next_stage or not rounds or len(rounds[-1].seating.tables) != 1:
        return None
    if bracket := stage_format.bracket():
        rounds = rounds[len(bracket.columns) - 1 :]
    elif not state.stage_number:
        return None
    if not rounds:
        return None
    seated = rounds[-1].seating.tables[0].entries
    finalists = {r.entrant.number: r for r in standings(state) if r.entrant.number in seated}
    scored = [each for each in rounds if any(result.scored_hands for result in each.results)]
    tallies = [tallies_in(state, each) for each in scored]
    totals = {e: int(sum(t[e].hand_points for t in tallies if e in t)) for e in finalists}
    rests_on_more = not bracket and (len(rounds) > 1 or state.stage.carry != "none")
    return Final(
        rounds[-1],
        finalists,
        totals if scored else {},
        rests_on_more,
        is_decided(state, is_finished),
    )
