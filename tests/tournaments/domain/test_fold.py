"""Folding the events gives the state that the derived tables hold."""

import inspect
from dataclasses import replace

from ledger import store
from tests.factories import TournamentFactory, accepted, draw, state, system
from tests.tournaments.days import play, results
from tournaments import projections
from tournaments.domain import events, fold
from tournaments.entries import commands, penalties, returns, substitutes, withdrawals
from tournaments.hall import commands as hall
from tournaments.rounds import commands as rounds
from tournaments.rounds import cuts, late_seats
from tournaments.setup import commands as setup

# Events that only other tables than the state's hear of.
NOT_IN_THE_STATE = {
    "SignedUp",
    "SignUpDeclined",
    "SignUpRestored",
    "SignUpMatched",
    "PosterMade",
    "TournamentRemoved",
}


def assert_same(tournament):
    read = state(tournament)
    by_match = {result.match: result for each in read.rounds for result in each.results}
    folded = fold.fold_tournament(read.id, store.read(read.id), by_match.get)
    assert folded == replace(
        read,
        entrants={n: e._replace(name="", unit_name="") for n, e in read.entrants.items()},
        substitutes=[each._replace(name="") for each in read.substitutes],
    )


def test_an_eventful_tournament(club):
    stages = [{"kind": "schedule", "rounds": 2}, {"kind": "final"}]
    tournament = TournamentFactory(club=club, players=7, stages=stages, short_tables=False)
    stream = tournament.stream
    commands.change_entry(system(), stream, 1, unit="梅队", fixed_table=None)
    draw(tournament)
    rounds.cancel_round(system(), stream, 1)
    assert_same(tournament)
    draw(tournament)
    resting = state(tournament).rounds[0].seating.byes[0]
    withdrawals.withdraw_player(system(), stream, resting)
    assert_same(tournament)
    returns.return_player(system(), stream, resting)
    commands.enter_guests(system(), stream, [("迟到者", "")])
    accepted(late_seats.seat_late_player, stream, 1, 8)
    hall.start_clock(system(), stream, 1, 50)
    hall.give_extra_time(system(), stream, 1, table=2, minutes=5)
    substitutes.substitute(system(), stream, 2, "替补", 2, 2)
    lifted = penalties.penalise(system(), stream, 3, "lateness", 1, "late", minutes=5)["penalty"]
    penalties.penalise(system(), stream, 4, "lateness", 1, "late", minutes=5)
    penalties.lift_penalty(system(), stream, lifted, "the bus")
    assert_same(tournament)
    results(tournament)
    draw(tournament)
    withdrawals.withdraw_player(system(), stream, 7, "short_table")
    results(tournament)
    cuts.make_cut(system(), stream, 1, [1, 2, 3, 4], "by agreement")
    play(tournament)
    setup.finish_tournament(system(), stream)
    assert_same(tournament)


def test_the_fold_knows_every_event_that_the_projectors_do():
    projected, folded = inspect.getsource(projections), inspect.getsource(fold)
    named = {name for name in vars(events) if f"events.{name}(" in projected}

    assert {name for name in named if f"events.{name}(" not in folded} == NOT_IN_THE_STATE
