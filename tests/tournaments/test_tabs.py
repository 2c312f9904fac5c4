"""Each role gets its own few tabs, and finds the rest behind "more"."""

import re

from tests.factories import TournamentFactory, system
from tests.tournaments.days import play
from tests.web import url
from tournaments.setup.commands import finish_tournament


def tabs(client, name, subject):
    page = client.get(url(name, subject)).content.decode()
    row, _, more = re.search(r'<nav class="tabs".*?</nav>', page, re.S)[0].partition("<details")
    return [re.findall(r"<a [^>]*>([^<]*)</a>", part) for part in (row, more)]


def test_the_row_follows_the_day(club, owner, stranger):
    tournament = TournamentFactory(club=club, players=4, public=True)

    def rows(name):
        return [tabs(client, name, tournament.stream)[0] for client in (owner, stranger)]

    assert rows("entries") == [
        ["The event", "Control", "Players", "Print"],
        ["Players", "Regulations"],
    ]
    play(tournament)
    assert rows("leaderboard") == [
        ["Control", "Rounds", "Leaderboard", "Referee&#x27;s desk"],
        ["Find my seat", "Rounds", "Leaderboard"],
    ]
    finish_tournament(system(), tournament.stream)
    assert rows("leaderboard") == [
        ["The event", "Leaderboard", "Print", "Archive"],
        ["Find my seat", "Leaderboard", "Recorded hands"],
    ]


def test_the_open_page_joins_the_row_and_a_visitor_is_offered_nothing_of_the_staff(club, stranger):
    tournament = TournamentFactory(club=club, players=4, public=True)

    row, more = tabs(stranger, "leaderboard", tournament.stream)

    assert row == ["Players", "Regulations", "Leaderboard"]
    assert more == ["Find my seat", "Rounds", "Recorded hands", "Spreadsheets"]


def test_paper_sheets_take_the_place_of_the_desk(club, owner):
    tournament = TournamentFactory(club=club, players=4, depth="paper")
    play(tournament)

    row, more = tabs(owner, "control", tournament.stream)

    assert (row[-1], "Referee&#x27;s desk" in more) == ("Enter the sheets", True)


def test_a_club_has_four(club, owner):
    row, more = tabs(owner, "club", club.id)

    assert row == ["Tournaments", "Tonight", "Members", "Seasons"]
    assert {"Staff", "Earlier events", "The club&#x27;s year", "Ratings"} < set(more)
