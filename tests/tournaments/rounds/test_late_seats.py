"""A late player takes an empty seat, and nobody else moves."""

import pytest

from gameplay.models import Match
from ledger.rebuilding import rebuild
from ledger.verification import verify
from tests.factories import TournamentFactory, derived_rows, draw, record, state, system
from tests.tournaments.days import play, press, results, rows, tables
from tests.web import api, text_of, url
from tournaments.entries import commands


def arrive(tournament):
    return commands.enter_guests(system(), tournament.stream, [("迟到者", "")])["entries"][0]


def seat(client, tournament, entry, number=1, **more):
    address = f"tournaments/{tournament.stream}/rounds/{number}/seats/"
    return api(client, "POST", address, {"entry": entry, **more})


def test_the_control_page_offers_the_short_table(club, owner):
    tournament = TournamentFactory(club=club, players=7)
    draw(tournament)
    full, short = tables(tournament)
    late = arrive(tournament)
    assert "迟到者 (8) has no seat in round 1" in text_of(
        owner.get(url("control", tournament.stream))
    )

    page = press(owner, "control", tournament, "seat", number=1, entry=late, table=2)
    again = press(owner, "control", tournament, "seat", number=1, entry=late, table=2)

    assert "Seated at table 2, seat 4." in text_of(page)
    assert "already has a seat" in text_of(again)
    assert tables(tournament) == [full, [*short, late]]
    results(tournament)
    assert rows(tournament)[late].tally.matches == 1


def test_a_filler_gives_up_the_seat_and_the_table_keeps_its_match(club, owner):
    tournament = TournamentFactory(club=club, players=3)
    commands.add_filler(system(), tournament.stream)
    (match,) = draw(tournament)
    late, place = arrive(tournament), tables(tournament)[0].index(4)

    assert seat(owner, tournament, late).json()["seat"] == place + 1

    person = state(tournament).entrants[late].person
    assert str(Match.objects.get(stream=match.stream).people[place]) == str(person)


def test_those_with_a_bye_make_a_table_with_the_late_player(club, owner):
    tournament = TournamentFactory(club=club, players=7, short_tables=False)
    draw(tournament)
    waiting = state(tournament).rounds[0].seating.byes

    preview = seat(owner, tournament, arrive(tournament)).json()
    address = f"tournaments/{tournament.stream}/rounds/1/seats/"
    seated = api(owner, "POST", address, {"entry": 8}, **{"Paiju-Accepts": preview["token"]})

    assert ("from a bye to table 2" in preview["consequences"][0], seated.json()["table"]) == (
        True,
        2,
    )
    assert (tables(tournament)[1], state(tournament).rounds[0].seating.byes) == ([*waiting, 8], [])
    results(tournament)
    before = derived_rows()
    rebuild(lambda *_: None)
    assert derived_rows() == before
    assert not verify(lambda *_: None).findings


def test_a_fixed_schedule_goes_on_with_no_new_draw(club, owner):
    tournament = TournamentFactory(
        club=club, players=15, stages=[{"kind": "schedule", "rounds": 3}]
    )
    draw(tournament)

    seat(owner, tournament, arrive(tournament))
    results(tournament)
    play(tournament, 2)

    assert len({each.drawn_at for each in state(tournament).rounds}) == 1
    assert len(set(rows(tournament)[16].tally.met)) == 9


def test_a_draft_is_mended_and_can_be_published(club, owner):
    tournament = TournamentFactory(club=club, players=7)
    press(owner, "draft", tournament, "draw", number=1, seed="s")
    late = arrive(tournament)
    assert "Give them this seat" in text_of(owner.get(url("draft", tournament.stream)))

    page = press(owner, "draft", tournament, "seat", number=1, entry=late, table=2)

    assert "Publish these seats" in text_of(page)
    assert len(draw(tournament)[1].people) == 4


def test_a_late_player_joins_the_group_at_whose_table_they_sit(club, owner):
    tournament = TournamentFactory(club=club, players=7, stages=[{"kind": "groups", "rounds": 2}])
    draw(tournament)
    short = next(t for t in state(tournament).rounds[0].seating.tables if len(t.entries) == 3)

    seat(owner, tournament, arrive(tournament))
    results(tournament)
    play(tournament)

    assert rows(tournament)[8].group == (short.slot, 4)


@pytest.mark.parametrize("table", [1, 2, 9])
def test_a_table_that_is_full_or_has_begun_is_refused(club, owner, table):
    tournament = TournamentFactory(club=club, players=7)
    record(draw(tournament)[1], {"type": "result", "deltas": [2, -1, -1]})
    late = arrive(tournament)

    assert "no empty seat" in seat(owner, tournament, late, table=table).text
    assert "Late players" not in text_of(owner.get(url("control", tournament.stream)))


def test_a_knockout_has_no_empty_seat(club, owner):
    stages = [{"kind": "knockout"}]
    tournament = TournamentFactory(club=club, players=4, stages=stages, check_in=True)
    commands.check_in(system(), tournament.stream, [1, 2, 3])
    draw(tournament)
    commands.check_in(system(), tournament.stream, [4])

    assert "no empty seat" in seat(owner, tournament, 4).text
