"""The standings' pages, and penalties."""

import pytest

from tests.factories import TournamentFactory, draw, finish, state, system
from tests.tournaments.days import play, press, ranks, rows, tables
from tests.web import accept, api, text_of, url
from tournaments.entries import commands


def penalise(client, tournament, entry, kind, number=1, **more):
    fields = {"kind": kind, "round": number, "reason": "as the referee saw", **more}
    return press(client, "penalise_player", tournament, "only", entry, **fields)


@pytest.mark.parametrize(("criteria", "leader"), [(["match_points"], 0), (["hand_points"], 1)])
def test_the_organizers_order_decides(club, criteria, leader):
    tournament = TournamentFactory(club=club, criteria=criteria)
    first, second = draw(tournament)
    finish(first, 3, 1, -1, -3)
    finish(second, 50, 50, -40, -60)

    assert next(iter(ranks(tournament))) in tables(tournament)[leader]


def test_standings_as_they_stood_and_the_chart(club, stranger):
    tournament = TournamentFactory(club=club, players=12, public=True)
    play(tournament)
    then = ranks(tournament)
    play(tournament, 2, strength=lambda entry: entry)
    last = [*ranks(tournament)][-1]

    page = stranger.get(url("leaderboard", tournament.stream) + "?round=1")
    chart = stranger.get(url("chart", tournament.stream) + f"?player={last}").context["chart"]

    assert (
        {row.entrant.number: row.rank for row in page.context["rows"]} == then != ranks(tournament)
    )
    assert len(chart.traces) == 9
    assert chart.traces[-1].ranks == [ranks(tournament, number)[last] for number in (1, 2, 3)]
    assert stranger.get(url("leaderboard", tournament.stream) + "?round=4").status_code == 404


def test_a_large_field_is_shown_a_page_at_a_time(club, stranger):
    tournament = TournamentFactory(club=club, players=130, public=True)

    page = stranger.get(url("leaderboard", tournament.stream) + "?page=2")

    assert [row.entrant.number for row in page.context["rows"]] == [129, 130]
    assert "1–128 129–130" in text_of(page)


def test_a_penalty_for_a_round_that_does_not_exist(club, referee):
    path = f"tournaments/{TournamentFactory(club=club).stream}/penalties/"

    answer = api(referee, "POST", path, {"entry": 1, "kind": "forfeit", "round": 0, "reason": "x"})

    assert answer.json()["code"] == "bad_rounds"


def test_the_team_table(club, stranger):
    tournament = TournamentFactory(club=club, players=0, public=True, team_best=1)
    commands.enter_guests(
        system(), tournament.stream, [*zip("ABCD", ["乙队", "甲队", "甲队", ""], strict=True)]
    )
    play(tournament)

    page = text_of(stranger.get(url("teams", tournament.stream)))

    assert "1 乙队 A 4 4 +9 2 甲队 B 2 2 +3" in page


@pytest.mark.parametrize(
    ("kind", "fields", "points"),
    [
        ("lateness", {"minutes": 10}, (2, -1)),
        ("lateness", {"minutes": 15}, (0, -11)),
        ("lateness", {"minutes": 16}, (0, 0)),
        ("forfeit", {}, (0, 0)),
        ("conduct", {"hand_points": 2, "match_points": 1}, (3, 7)),
    ],
)
def test_a_penalty_is_an_event_with_a_reason_and_can_be_lifted(club, referee, kind, fields, points):
    tournament = TournamentFactory(club=club, players=4)
    play(tournament)

    def figures():
        return rows(tournament)[1].tally.match_points, rows(tournament)[1].tally.hand_points

    page = accept(referee, penalise(referee, tournament, 1, kind, **fields))
    assert "as the referee saw" in text_of(page)
    assert figures() == points
    given = state(tournament).penalties[0].id
    accept(referee, press(referee, "lift_penalty", tournament, "only", given, reason="a mistake"))
    assert figures() == (4, 9)


def test_a_disqualified_player_is_unranked_and_not_drawn_again(club, referee):
    tournament = TournamentFactory(club=club)
    play(tournament)

    penalise(referee, tournament, 1, "disqualification", number=2)
    draw(tournament)

    assert (list(ranks(tournament).items())[-1], ranks(tournament, 1)[1]) == ((1, None), 1)
    assert 1 not in state(tournament).rounds[1].placed


def test_a_penalty_in_an_earlier_round_is_previewed(club, referee):
    tournament = TournamentFactory(club=club)
    play(tournament, 2)

    page = penalise(referee, tournament, 1, "forfeit")

    assert ("(1): from rank 1 to rank" in text_of(page), state(tournament).penalties) == (True, [])


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"kind": "conduct"}, "to take off"),
        ({"kind": "lateness"}, "Give the minutes"),
        ({"kind": "forfeit", "number": 9}, "from 1 to 1"),
    ],
)
def test_a_penalty_that_says_too_little(club, referee, fields, words):
    page = penalise(referee, TournamentFactory(club=club), 1, **fields)

    assert (page.status_code, words in text_of(page)) == (400, True)
