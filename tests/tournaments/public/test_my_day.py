"""A player's own page, from the code on their card to their certificate."""

import pytest

from frame.qr_codes import qr_code
from tests.factories import TournamentFactory, draw, state, system
from tests.tournaments.days import match_of, play, press, results, rows
from tests.tournaments.paperwork.events import set_hall_address
from tests.tournaments.public.festivals import festival, play_to_the_end
from tests.web import api, text_of, url
from tournaments.entries.penalties import penalise
from tournaments.rounds.cuts import make_cut


def day(client, tournament, entry):
    return text_of(client.get(url("my_day", tournament.pk, entry)))


def test_each_card_has_its_own_players_code_once_phones_can_reach_the_laptop(club, owner):
    tournament = festival(club)
    cards = url("print_cards", tournament.pk)
    assert "no QR codes yet" in text_of(owner.get(cards, HTTP_HOST="localhost"))

    set_hall_address(tournament)

    card = owner.get(cards, HTTP_HOST="localhost").text.split('class="pass"')[3]
    assert qr_code(f"http://192.0.2.10:80{url('my_day', tournament.pk, 3)}") in card


def test_it_follows_the_day_round_by_round(club, stranger):
    tournament = festival(club)
    assert "Your next seat is not drawn yet." in day(stranger, tournament, 1)

    draw(tournament)
    match, seated = match_of(tournament, 1)
    page = day(stranger, tournament, 1)
    assert f"Round 1 Table {match.table}, seat {seated.index(1) + 1} With" in page
    assert "Place" not in page

    results(tournament)
    page = stranger.get(url("my_day", tournament.pk, 1))
    assert "Place 1 of 8 Match points 4 Hand points +9" in text_of(page)
    assert "Place 1 at the table Match points 4 Hand points +9" in text_of(page)
    assert "not drawn yet" in text_of(page)
    assert url("replay", match.pk) in page.text


def test_the_distance_to_the_cut_agrees_with_the_standings(club, stranger):
    tournament = festival(club, criteria=["match_points", "hand_points", "lots"])
    play(tournament, 2)
    table = list(rows(tournament).values())
    points = [row.tally.match_points for row in table]

    for at, row in enumerate(table):
        path = f"tournaments/{tournament.pk}/entries/{row.entrant.number}/day/"
        given = api(stranger, "GET", path).json()
        gap = points[at] - points[4] if at < 4 else points[3] - points[at]
        assert (given["rank"], given["cut"]["is_inside"]) == (at + 1, at < 4)
        assert given["cut"]["match_points"] == str(gap)
        assert given["cut"]["places_behind"] == max(at - 3, 0)
    first, last = table[0].entrant.number, table[-1].entrant.number
    assert "The best 4 go on. You are among them" in day(stranger, tournament, first)
    assert "Places to make up: 4." in day(stranger, tournament, last)

    make_cut(system(), tournament.pk, 1)
    assert "You made the cut." in day(stranger, tournament, first)
    assert "no more rounds to play" in day(stranger, tournament, last)


@pytest.mark.parametrize("more", [{"players": 7}, {"players": 5, "short_tables": False}])
def test_the_rounds_add_up_to_the_total_with_short_tables_byes_and_penalties(club, stranger, more):
    stages = [{"kind": "schedule", "rounds": 3}]
    tournament = TournamentFactory(club=club, public=True, stages=stages, **more)
    penalise(system(), tournament.pk, 1, "conduct", 1, "invented", hand_points=20, match_points=1)
    play(tournament, 2)

    for entry, row in rows(tournament).items():
        own = stranger.get(url("my_day", tournament.pk, entry)).context
        assert sum(each.match_points or 0 for each in own["rounds"]) == row.tally.match_points
        assert sum(each.hand_points or 0 for each in own["rounds"]) == row.tally.hand_points
        assert (own["next_seat"].number, own["next_seat"].is_planned) == (3, True)


def test_a_knockout_promises_nobody_a_seat(club, stranger):
    stages = [{"kind": "knockout", "advance": 2}]
    tournament = TournamentFactory(club=club, public=True, stages=stages)
    play(tournament)
    assert "If you go on" in day(stranger, tournament, 8)

    draw(tournament)

    assert "no more rounds to play" in day(stranger, tournament, 8)


def test_it_has_the_tables_own_clock(club, owner, stranger):
    tournament = TournamentFactory(club=club, public=True)
    draw(tournament)
    press(owner, "control", tournament, "start", number=1, minutes=50)
    press(owner, "control", tournament, "pause", number=1)
    press(owner, "control", tournament, "extra", number=1, table=2, minutes=10)
    played = state(tournament).rounds[0]

    page = stranger.get(url("my_day", tournament.pk, played.seating.tables[1].entries[0]))

    assert f'data-seconds="{played.clock.seconds + 600}"' in page.text


def test_a_phone_remembers_changes_and_forgets(club, stranger):
    tournament = festival(club)
    search, one, two = (
        url("find_seat", tournament.pk),
        *(url("my_day", tournament.pk, n) for n in (1, 2)),
    )
    assert one in stranger.get(search, {"q": "zw"}).text

    cookie = stranger.get(one).cookies["player"]
    assert cookie["path"] == url("event", tournament.pk)
    assert stranger.get(search).url == one
    assert stranger.get(search, {"q": ""}).status_code == 200
    stranger.get(two)
    assert stranger.get(search).url == two

    stranger.post(url("forget_player", tournament.pk))
    stranger.get(two, headers={"paiju-refresh": "1"})
    assert stranger.get(search).status_code == 200
    stranger.cookies["player"] = "99"
    assert stranger.get(search).status_code == 200


def test_certificates_come_at_the_end_and_are_the_players_own(club, stranger):
    tournament = festival(club)
    winner, last = (url("my_certificate", tournament.pk, n) for n in (1, 8))
    assert stranger.get(winner).url == url("my_day", tournament.pk, 1)

    play_to_the_end(tournament)

    assert "一等奖 寿星奖 团体奖 My certificate" in day(stranger, tournament, 1)
    won, ranked = text_of(stranger.get(winner)), text_of(stranger.get(last))
    assert (won.count("is awarded"), "二等奖" in won) == (3, False)
    assert ("is awarded" in ranked, f"Ranked {rows(tournament)[8].rank}" in ranked) == (False, True)
