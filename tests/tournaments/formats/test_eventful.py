"""Every format, with odd fields, ties, withdrawals and disqualifications."""

import random

import pytest

from frame.refusals import Refused
from tests.tournaments.formats.simulation import Simulation
from tournaments.domain import events
from tournaments.formats.registry import format_of, formats_begun
from tournaments.ranking.cuts import disputes, rounds_left, shortlist
from tournaments.ranking.standings import standings
from tournaments.standings.bracket import bracket_picture
from tournaments.standings.final import final_of

PLANS = {
    "schedule": [{"kind": "schedule"}, {"kind": "final"}],
    "swiss": [{"kind": "swiss", "rounds": 2}, {"kind": "knockout", "players": 6}],
    "groups": [{"kind": "groups"}, {"kind": "knockout", "players": 6, "table_size": 2}],
    "knockout": [{"kind": "knockout", "advance": 2}, {"kind": "final"}],
    "duels": [{"kind": "knockout", "table_size": 2}],
}


def check(state):
    rows = standings(state)
    ranked = [row for row in rows if row.rank]
    assert {row.entrant.number for row in rows[len(ranked) :]} == state.disqualified & {
        row.entrant.number for row in rows
    }
    assert all(
        row.rank == (ranked[at - 1].rank if at and not row.parted_by else at + 1)
        for at, row in enumerate(ranked)
    )
    assert not any(row.group for row in rows if row.entrant.number in state.unranked_in(row.stage))
    assert not disputes(state)
    for bracket in filter(None, (each.bracket() for each in formats_begun(state))):
        bracket_picture(bracket, final_of(bracket.state, False))
    if (bracket := format_of(state).bracket()) and bracket.rounds:
        assert state.disqualified.isdisjoint(bracket.earned(len(bracket.rounds)))


@pytest.mark.parametrize("plan", PLANS)
def test_a_tournament_can_always_be_played_out(plan):
    played_out = 0
    for seed in range(8):
        chance = random.Random(seed)
        day = Simulation(
            chance.randint(5, 14),
            chance.choice((0, 0, 1, 3)),
            stages=PLANS[plan],
            short_tables=chance.random() < 0.7,
        )

        def totals(entries, chance=chance):
            return [chance.randint(-1, 1) for _ in entries]

        try:
            while rounds_left(state := day.state) > 0 or state.next_stage:
                if rounds_left(state) > 0:
                    day.play(totals, str(seed))
                elif shortlist(state, state.stage_number + 1).places < 2:
                    break
                else:
                    assert state.disqualified.isdisjoint(day.cut())
                state = day.state
                if state.active and chance.random() < 0.3:
                    day.add(events.PlayerWithdrawn(chance.choice(state.active)))
                if state.active and chance.random() < 0.3:
                    number = len(state.rounds) + (rounds_left(state) > 0)
                    day.disqualify(chance.choice(state.active), number)
                check(day.state)
            played_out += 1
        except Refused:
            assert len(day.state.active) < 2
    assert played_out > 4
