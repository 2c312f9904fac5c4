"""What the forms on a tournament's pages rest on. Play at the tables is in none of it."""

from collections.abc import Iterable

from frame.phrases import phrase
from ledger.versions import Premise
from tournaments.domain.penalties import PENALTY_KINDS
from tournaments.domain.state import Round, TournamentState


def of_rounds(state: TournamentState) -> list[Premise]:
    return [
        Premise(phrase("Current stage"), state.stage_number + 1),
        Premise(phrase("Rounds published"), len(state.rounds)),
    ]


def of_entry(state: TournamentState, number: int) -> list[Premise]:
    entrant = state.entrants.get(number)
    if entrant is None:
        return []
    status = phrase("Withdrawn") if entrant.withdrawn else phrase("Playing")
    return [
        *of_rounds(state),
        Premise(phrase("Name"), entrant.name),
        Premise(phrase("Status"), status),
    ]


def of_substitutes(state: TournamentState, number: int) -> list[Premise]:
    listed = [
        f"{each.name} {each.first_round}–{each.last_round or ''}"
        for each in state.substitutes
        if each.entry == number
    ]
    return [*of_entry(state, number), Premise(phrase("Substitutes"), listed)]


def of_penalties(state: TournamentState, number: int) -> list[Premise]:
    """So that two referees do not both penalise one lateness."""
    own = [each for each in state.penalties if each.entry == number]
    listed = [
        phrase("%(kind)s in round %(round)s", kind=PENALTY_KINDS[each.kind], round=each.round)
        for each in own
    ]
    return [*of_entry(state, number), Premise(phrase("Penalties"), listed)]


def of_draft(state: TournamentState) -> list[Premise]:
    return of_rounds(state) + _seats(state, state.drafts[:1])


def of_last_round(state: TournamentState) -> list[Premise]:
    return of_rounds(state) + _seats(state, state.rounds[-1:])


def of_clock(state: TournamentState) -> list[Premise]:
    clock = state.rounds[-1].clock if state.rounds else None
    if clock is None:
        shown = phrase("not started")
    else:
        shown = phrase("running") if clock.running_since else phrase("paused")
    return [*of_rounds(state), Premise(phrase("Round clock"), shown, clock)]


def of_extra_time(state: TournamentState) -> list[Premise]:
    return of_rounds(state) + [
        Premise(phrase("Extra minutes at table %(number)s", number=table), minutes)
        for each in state.rounds[-1:]
        for table, minutes in each.extra_time.items()
    ]


def names_of(state: TournamentState, entries: Iterable[int]) -> list[str]:
    return [state.entrants[entry].label for entry in entries]


def _seats(state: TournamentState, rounds: Iterable[Round]) -> list[Premise]:
    found = []
    for each in rounds:
        for table in each.seating.tables:
            label = phrase("Table %(number)s", number=table.number)
            found.append(Premise(label, names_of(state, table.entries), table.entries))
        found.append(Premise(phrase("Players with a bye"), names_of(state, each.seating.byes)))
    return found
