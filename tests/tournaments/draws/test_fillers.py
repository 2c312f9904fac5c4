"""Fillers take empty seats, and never leave one table with fewer players than it need have."""

import json

import pytest

from tests.factories import TournamentFactory, state, system
from tests.tournaments.days import press
from tests.web import api
from tournaments.draws.drawing import draw
from tournaments.draws.request import Player, Request
from tournaments.entries.commands import add_filler


@pytest.mark.parametrize("method", ["schedule", "swiss"])
@pytest.mark.parametrize(
    ("players", "fillers", "size", "expected"),
    [
        (13, 1, 4, [3, 3, 3, 4]),
        (13, 3, 4, [3, 3, 3, 4]),
        (9, 3, 4, [3, 3, 3]),
        (6, 2, 4, [3, 3]),
        (5, 3, 4, [2, 3]),
        (7, 2, 3, [2, 2, 3]),
        (3, 1, 2, [1, 2]),
    ],
)
def test_players_are_spread_evenly(method, players, fillers, size, expected):
    field = [Player(str(n), filler=n < fillers) for n in range(players + fillers)]

    (drawn,) = draw(Request(method, size, "s", field))

    assert sorted(sum(int(p) >= fillers for p in table) for table in drawn.tables) == expected
    assert sorted(p for table in drawn.tables for p in table) == sorted(p.id for p in field)
    assert max(map(len, drawn.tables)) == size


@pytest.mark.parametrize("kind", ["swiss", "schedule"])
def test_thirteen_players_and_a_filler_and_the_draw_can_be_repeated(club, owner, paiju, kind):
    stages = [{"kind": kind, "rounds": 2}]
    tournament = TournamentFactory(club=club, players=13, stages=stages)
    add_filler(system(), tournament.stream)

    press(owner, "draft", tournament, "draw", number=1, seed="s")

    drafts = state(tournament).drafts
    assert {len(t.entries) for d in drafts for t in d.seating.tables if 14 in t.entries} == {4}
    press(owner, "draft", tournament, "publish", number=1, version=drafts[0].version)
    request = api(owner, "GET", f"tournaments/{tournament.stream}/rounds/1/draw/1/").text
    again = json.loads(paiju("draw", "--json", stdin=request).out)["rounds"][0]
    assert again == [[*map(str, table.entries)] for table in drafts[0].seating.tables]
