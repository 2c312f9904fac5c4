"""One player's day: the next seat, each round's result, and how far the cut is."""

from collections.abc import Sequence
from typing import Literal, NamedTuple
from uuid import UUID

from scoring.official import Deduction, Points, official_result
from tournaments.domain.state import Entrant, MatchResult, Round, TournamentState
from tournaments.formats.registry import format_of
from tournaments.ranking.cuts import rounds_left, shortlist_from
from tournaments.ranking.standings import Standing, tallies_in
from tournaments.rounds.seating import SeatAssignment, seats_of

# Why a player has no seat to go to.
Outlook = Literal["out", "not_checked_in", "undrawn", "may_go_on", "all_played"]


class OwnRound(NamedTuple):
    number: int
    # None for a bye.
    table: int | None
    seat: int | None
    # None for a bye, and for a round that is only planned.
    result: MatchResult | None = None
    is_planned: bool = False
    others: Sequence[str] = ()
    substitute: str = ""
    place: int | None = None
    hand_points: Points | None = None
    match_points: Points | None = None
    deduction: Deduction | None = None

    @property
    def match(self) -> UUID | None:
        return self.result.match if self.result else None

    @property
    def is_to_play(self) -> bool:
        return self.is_planned or bool(self.result and not self.result.is_played_out)


class CutDistance(NamedTuple):
    """Where a player stands against the coming cut."""

    places: int
    is_inside: bool
    # They tie for its last place, so the organizer would choose.
    is_tied: bool
    # Ahead of the first who is out, or behind the last who is in. None between groups.
    match_points: Points | None
    places_behind: int


def own_rounds(state: TournamentState, announced: Sequence[Round], entry: int) -> list[OwnRound]:
    return [_own_round(state, place, entry) for place in seats_of(announced, entry)]


def next_seat(state: TournamentState, rounds: Sequence[OwnRound], entry: int) -> OwnRound | None:
    """A bye counts while the others play that round."""
    if state.has_left(entry):
        return None
    open_byes = state.open_byes(entry)
    current = (each for each in rounds if each.number >= len(state.rounds))
    return next((each for each in current if each.is_to_play or each.number in open_byes), None)


def has_results(state: TournamentState) -> bool:
    """Until then the whole field ties for first."""
    return any(r.scored_hands or r.confirmed for each in state.rounds for r in each.results)


def cut_distance(
    state: TournamentState, tables: Sequence[Sequence[Standing]], entry: int
) -> CutDistance | None:
    """None where no cut is coming for them, and in a knockout, where the table decides."""
    following, stage = state.next_stage, state.stage_number
    if not following or not following.players or format_of(state).bracket():
        return None
    if stage >= len(tables) or not has_results(state):
        return None
    listed = shortlist_from(state, stage + 1, tables[stage], state.may_play)
    at = next((n for n, row in enumerate(listed.table) if row.entrant.number == entry), None)
    if at is None:
        return None
    own, is_inside = listed.table[at], entry in listed.due
    gap: Points | None = None
    if not own.group and len(listed.table) > listed.places:
        rival = listed.table[listed.places if is_inside else listed.places - 1]
        lead = own.tally.match_points - rival.tally.match_points
        gap = max(lead, -lead)
    # Those who share a rank are equally far.
    first_alike = next(n for n, row in enumerate(listed.table) if row.rank == own.rank)
    behind = 0 if is_inside else max(first_alike + 1 - listed.places, 1)
    return CutDistance(following.players, is_inside, entry in listed.tied, gap, behind)


def outlook(state: TournamentState, entrant: Entrant) -> Outlook:
    stage, following = format_of(state), state.next_stage
    in_knockout = bool(stage.rounds and stage.bracket())
    if state.regulations.check_in and not (entrant.checked_in or entrant.filler or state.cuts):
        return "not_checked_in"
    is_in = entrant.number in (stage.rounds[-1].placed if in_knockout else state.active)
    if not is_in and not entrant.filler:
        return "out"
    if rounds_left(state) > 0:
        return "may_go_on" if in_knockout else "undrawn"
    if following:
        return "may_go_on" if following.players else "undrawn"
    return "all_played"


def made_the_cut(state: TournamentState, entry: int) -> bool:
    """The one that began the stage under way."""
    cut = state.cuts.get(state.stage_number)
    return bool(cut and state.stage.players and entry in cut.qualifiers)


def _own_round(state: TournamentState, place: SeatAssignment, entry: int) -> OwnRound:
    played, player = place.round, state.player_for(entry, place.round.number)
    own = OwnRound(played.number, place.table, place.seat)
    if played.number > len(state.rounds):
        return own._replace(is_planned=True)
    deductions = state.deductions_in(played.stage, played.number)
    own = own._replace(
        substitute="" if player is state.entrants[entry] else player.name,
        deduction=deductions.get(entry),
    )
    if place.seat is None:
        counts = any(each.scored_hands or each.confirmed for each in played.results)
        points = tallies_in(state, played)[entry].match_points if counts else None
        return own._replace(match_points=points)
    table, result = next(pair for pair in played.tables if entry in pair[0].entries)
    others = [state.player_for(e, played.number).name for e in table.entries if e != entry]
    own = own._replace(result=result, others=others)
    if not result.scored_hands and not result.confirmed:
        return own
    cuts = [deductions.get(each) for each in table.entries]
    seat = official_result(result.totals, cuts, state.regulations.match_points)[place.seat - 1]
    return own._replace(
        place=seat.place, hand_points=seat.hand_points, match_points=seat.match_points
    )
