"""Seeding by the club's ratings."""

import pytest
from msgspec.structs import replace

from ledger.verification import verify
from tests.factories import TournamentFactory, add_members, draw, state, system
from tests.scoring.evenings import on_day, play, skills
from tests.tournaments import days
from tests.web import text_of, url
from tournaments import queries
from tournaments.entries import commands
from tournaments.rounds import drawing
from tournaments.setup import commands as setup


@pytest.fixture
def people(club):
    """Entries 1, 5, 9 and 13 have won, and 2, 6, 10 and 14 lost. The job has not run yet."""
    people = add_members(club, 16)
    for winner in range(0, 16, 4):
        play(club, people[winner : winner + 2], 1, -1, at=on_day(1))
    return people


def seeded(club, people, stage, **more):
    tournament = TournamentFactory(club=club, players=0, seeded=True, stages=[stage], **more)
    commands.enter_members(system(), tournament.stream, people)
    return tournament


@pytest.mark.parametrize(
    "stage",
    [{"kind": "swiss"}, {"kind": "groups", "groups": 4}, {"kind": "knockout", "advance": 2}],
)
def test_each_table_gets_one_of_the_strongest_and_one_of_the_weakest(club, people, stage):
    tournament = seeded(club, people, stage)

    draw(tournament)

    assert [
        sorted(e % 4 for e in table if e % 4 in (1, 2)) for table in days.tables(tournament)
    ] == [[1, 2]] * 4
    assert verify(lambda done, total: None).findings == []


@pytest.mark.parametrize(("short_tables", "byes"), [(True, []), (False, [10, 14])])
def test_an_uneven_field_still_spreads_the_strongest(club, people, short_tables, byes):
    tournament = seeded(club, people[:14], {"kind": "swiss"}, short_tables=short_tables)

    draw(tournament)

    assert all(any(entry % 4 == 1 for entry in table) for table in days.tables(tournament))
    assert sorted(state(tournament).rounds[0].seating.byes) == byes


def test_the_draw_keeps_only_the_order_and_later_ratings_do_not_spoil_the_draft(club, people):
    tournament = seeded(club, people, {"kind": "knockout", "advance": 2})
    drawing.draw_round(system(), tournament.stream, 1, "seed")
    play(club, people[2:4], 1, -1)
    skills()

    draw(tournament)

    drawn = queries.draw_of(tournament.stream, state(tournament).rounds[0])
    assert drawn.by_rating == [1, 5, 9, 13, 3, 4, 7, 8, 11, 12, 15, 16, 2, 6, 10, 14]
    assert drawn.ratings == {}


def test_only_the_first_round_is_seeded(club, people):
    tournament = seeded(club, people, {"kind": "swiss", "rounds": 2})
    days.play(tournament, 2)

    assert queries.draw_of(tournament.stream, state(tournament).rounds[1]).by_rating == []


def test_a_draft_is_outdated_once_seeding_is_switched(owner, club, people):
    tournament = seeded(club, people, {"kind": "groups"})
    drawing.draw_round(system(), tournament.stream, 1, "seed")
    assert "Seeded by rating" in text_of(owner.get(url("draft", tournament.stream)))

    by_lot = replace(tournament.regulations, seeded=False)
    setup.amend_tournament(system(), tournament.stream, "Open", by_lot, False)

    assert "Draw again." in text_of(owner.get(url("draft", tournament.stream)))


def test_the_bracket_names_nobody_before_a_seeded_draw(owner, club, people):
    tournament = seeded(club, people, {"kind": "knockout", "advance": 2})

    page = owner.get(url("bracket", tournament.stream))

    assert (page.status_code, "选手01" in page.content.decode()) == (200, False)
