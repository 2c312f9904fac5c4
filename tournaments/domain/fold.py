"""A tournament's state from its events alone, as it stood after any of them.

It gives what `queries.state_of` reads from the derived tables, but with no names.
"""

from collections.abc import Callable, Iterable
from typing import Any
from uuid import UUID

from ledger.events import Recorded
from scoring.official import Deduction
from tournaments.domain import events
from tournaments.domain.events import DrawnTable, Seating
from tournaments.domain.regulations import Regulations
from tournaments.domain.revisions import REVISION
from tournaments.domain.state import (
    Clock,
    Cut,
    Entrant,
    MatchResult,
    Penalty,
    Round,
    Substitute,
    TournamentState,
)

ResultOf = Callable[[UUID], MatchResult]


def fold_tournament(
    stream: UUID, recorded: Iterable[Recorded], result_of: ResultOf
) -> TournamentState:
    """`result_of` gives any match that the events name, as it stood at the time wanted."""
    state = TournamentState(stream, Regulations(""), {}, [], [], [], {}, [])
    for event in recorded:
        apply_event(state, event, result_of)
    return state


def apply_event(state: TournamentState, event: Recorded, result_of: ResultOf) -> None:
    _tournament(state, event)
    _entries(state, event)
    _drafts(state, event, result_of)
    _rounds(state, event, result_of)


def _tournament(state: TournamentState, event: Recorded) -> None:
    match event.fact:
        case events.TournamentCreated(_, rules) | events.TournamentAmended(rules):
            state.regulations = rules
        case events.TournamentFinished(rules_revision=revision):
            state.revision = revision
        case events.TournamentReopened():
            state.revision = REVISION
        case events.CutMade(stage, eligible, due, qualifiers):
            state.cuts[stage] = Cut(eligible, due, qualifiers)
        case events.CutCancelled(stage):
            del state.cuts[stage]
        case events.CutUpheld(stage, None, due):
            state.cuts[stage] = state.cuts[stage]._replace(due=due)
        case events.Penalised() as p:
            deduction = Deduction(p.hand_points, p.match_points, p.forfeit)
            state.penalties.append(Penalty(event.seq, p.entry, p.kind, p.stage, p.round, deduction))
        case events.PenaltyLifted(penalty):
            state.penalties = [each for each in state.penalties if each.id != penalty]


def _entries(state: TournamentState, event: Recorded) -> None:
    def change(entry: int, **values: Any) -> None:
        state.entrants[entry] = state.entrants[entry]._replace(**values)

    match event.fact:
        case events.PlayerEntered(entry, person, unit, filler, stage):
            entrant = Entrant(entry, person, "", unit, "", filler, stage, None, False, False)
            state.entrants[entry] = entrant
        case events.EntryChanged(entry, unit, fixed_table):
            change(entry, unit=unit, fixed_table=fixed_table)
        case events.EntryRemoved(entry):
            del state.entrants[entry]
        case events.CheckedIn(entries, present):
            for entry in entries:
                change(entry, checked_in=present)
        case events.PlayerWithdrawn(entry) | events.PlayerReturned(entry):
            change(entry, withdrawn=isinstance(event.fact, events.PlayerWithdrawn))
        case events.Substituted(entry, person, first_round, last_round):
            state.substitutes.append(Substitute(entry, person, "", first_round, last_round))


def _drafts(state: TournamentState, event: Recorded, result_of: ResultOf) -> None:
    seq, drafts = event.seq, state.drafts
    match event.fact:
        case events.RoundsDrawn(first, stage, seed, layout=layout, rounds=rounds):
            state.drafts = [
                Round(number, stage, seed, seq, seq, False, seating, layout, [], [], None, {}, [])
                for number, seating in enumerate(rounds, first)
            ]
        case events.DraftChanged(seating, number):
            at = number - state.next_round if number else 0
            drafts[at] = drafts[at]._replace(seating=seating, version=seq, by_hand=True)
        case events.RoundPublished(_, matches, due):
            state.rounds.append(drafts.pop(0)._replace(results=[*map(result_of, matches)], due=due))
        case events.RoundCancelled():
            last = state.rounds.pop()._replace(
                version=seq, results=[], clock=None, extra_time={}, byes_given_up=[]
            )
            state.drafts = [last, *(each for each in drafts if each.drawn_at == last.drawn_at)]
        case events.CutMade() | events.CutCancelled() | events.EntryRemoved(with_draft=True):
            state.drafts = []


def _rounds(state: TournamentState, event: Recorded, result_of: ResultOf) -> None:
    def change(number: int, **values: Any) -> None:
        state.rounds[number - 1] = state.rounds[number - 1]._replace(**values)

    def seat(number: int, table: DrawnTable, match: UUID | None) -> None:
        played = state.rounds[number - 1]
        pairs = [pair for pair in played.tables if pair[0].number != table.number]
        byes = [entry for entry in played.seating.byes if entry not in table.entries]
        if match:
            pairs = sorted([*pairs, (table, result_of(match))], key=lambda pair: pair[0].number)
        seating = Seating([each for each, _ in pairs], byes if match else byes + table.entries)
        change(number, seating=seating, results=[each for _, each in pairs], by_hand=True)

    match event.fact:
        case events.TableReseated(number, table, entries, match):
            slots = {each.number: each.slot for each in state.rounds[number - 1].seating.tables}
            seat(number, DrawnTable(table, entries, slots[table]), match)
        case events.TableAdded(number, added, match):
            seat(number, added, match)
        case events.PlayerWithdrawn(entry, byes) | events.PlayerReturned(entry, byes):
            gone = [entry] if isinstance(event.fact, events.PlayerWithdrawn) else []
            for number in byes:
                others = [each for each in state.rounds[number - 1].byes_given_up if each != entry]
                change(number, byes_given_up=others + gone)
        case events.CutUpheld(_, number, due) if number:
            change(number, due=due)
        case events.ClockSet(number, seconds) as setting:
            change(number, clock=Clock(seconds, setting.running_since(event.time)))
        case events.ExtraTimeGiven(number, table, minutes):
            extra = state.rounds[number - 1].extra_time | {table: minutes}
            change(number, extra_time={at: given for at, given in extra.items() if given})
