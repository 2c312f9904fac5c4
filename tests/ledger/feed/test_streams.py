"""Who hears of what."""

import time
from datetime import timedelta

import pytest
from django.utils import timezone

from clubs.access.permissions import actor_of
from clubs.accounts import roles
from clubs.administration.commands import set_closed
from clubs.models import Profile
from clubs.tokens.commands import issue_token, revoke_token
from clubs.tokens.models import Token
from gameplay.links.commands import revoke_table_link, table_paths
from ledger.store import SYSTEM, length_of
from tests.factories import TournamentFactory, appoint, draw, finish, record, system
from tests.feeds import listening, wait_for_the_watcher
from tests.gameplay.desk.scenes import MISSED_PENG, POINTS
from tests.web import url
from tournaments.entries import commands as entries
from tournaments.entries import sign_ups
from tournaments.hall.commands import start_clock
from tournaments.result_entry import volunteers
from tournaments.rounds import drawing
from tournaments.setup.commands import amend_tournament

EVENTS = {"accept": "text/event-stream"}


@pytest.fixture
def open_table(club):
    return draw(TournamentFactory(club=club, players=4, public=True))[0]


@pytest.fixture
def streams(committing_db, monkeypatch):
    monkeypatch.setattr("ledger.feed.watcher.PACE_SECONDS", 0)
    monkeypatch.setattr("ledger.feed.watcher.LOOK_SECONDS", 0.02)
    yield
    wait_for_the_watcher()


def feed_of(match, part=""):
    return f"/api/v1/tournaments/{match.tournament}/{part}feed/"


def version_at(client, address):
    answer = client.get(address)
    return answer.json()["version"] if "/api/" in address else answer["Paiju-Version"]


def moved_by(action, *readers):
    before = [version_at(*each) for each in readers]
    action()
    return [version_at(*each) != was for each, was in zip(readers, before, strict=True)]


def test_only_a_referee_is_told_of_the_moves_and_fouls_of_a_concealed_hand(
    club, open_table, stranger, referee, client_of
):
    match, player = open_table, appoint(club, "referee")
    Profile.objects.filter(person=match.people[0]).update(account=player)
    seat, own_feed = client_of(player), f"/api/v1/matches/{match.stream}/feed/"
    others = [
        (stranger, feed_of(match)),
        (stranger, own_feed),
        (stranger, url("leaderboard", match.tournament)),
        (stranger, table_paths(SYSTEM, [match])[match.stream]),
        (seat, own_feed),
        (seat, feed_of(match, "desk/")),
        (seat, url("control", match.tournament)),
        (seat, url("grid", match.tournament, 1)),
        (seat, url("pad", match.stream)),
    ]
    own = [(referee, own_feed), (referee, feed_of(match, "desk/"))]
    record(match, MISSED_PENG[0])
    sheet = stranger.get(f"/api/v1/matches/{match.stream}/")["ETag"]

    moved = moved_by(lambda: record(match, *MISSED_PENG[1:]), *others, *own)

    assert moved == [False] * len(others) + [True, True]
    assert stranger.get(f"/api/v1/matches/{match.stream}/")["ETag"] == sheet
    assert all(moved_by(lambda: record(match, POINTS), *others[:5], *others[6:]))


def test_the_public_is_not_told_of_a_sign_up_a_draft_or_another_tournament(club, stranger):
    tournament = TournamentFactory(club=club, public=True, sign_up=True)
    stream, other = tournament.stream, draw(TournamentFactory(club=club))[0]

    def unseen():
        sign_ups.sign_up(system(), stream, "张伟", "合江", "")
        drawing.draw_round(system(), stream, 1, "seed")
        finish(other, 3, -1, -1, -1)
        appoint(club, "referee")

    readers = [
        (stranger, f"/api/v1/tournaments/{stream}/feed/"),
        (stranger, url("find_seat", stream)),
    ]
    assert moved_by(unseen, *readers) == [False, False]
    assert moved_by(lambda: entries.check_in(system(), stream, [1], True), *readers) == [
        True,
        False,
    ]
    assert moved_by(lambda: draw(tournament), *readers) == [True, True]


def test_a_feed_is_refused_as_the_thing_itself_is(match, stranger, outsider):
    for address in (feed_of(match), feed_of(match, "desk/"), url("leaderboard", match.tournament)):
        assert outsider.get(address, headers=EVENTS).status_code == 403
    assert stranger.get(feed_of(match), headers=EVENTS).json()["code"] == "permission_denied"


def test_a_page_and_the_api_hear_the_version_that_a_fetch_then_has(streams, open_table, stranger):
    board = url("leaderboard", open_table.tournament)
    with listening(stranger, board) as page, listening(stranger, feed_of(open_table)) as program:
        assert page.first == program.first == version_at(stranger, board)

        record(open_table, POINTS)

        now = version_at(stranger, board)
        assert now != page.first
        for heard in (page, program):
            while heard.next() != now:
                pass


def test_a_stream_ends_when_its_tournament_is_made_private(streams, club, stranger, owner):
    tournament = TournamentFactory(club=club, public=True)
    address = f"/api/v1/tournaments/{tournament.stream}/feed/"
    with listening(stranger, address) as outside, listening(owner, address) as inside:
        amend_tournament(system(), tournament.stream, "Open", tournament.regulations, False)

        assert (outside.next(), outside.next()) == ("denied", None)
        assert inside.next() == version_at(owner, address)


def test_a_stream_ends_when_its_role_or_its_link_is_taken_away(streams, club, match, client_of):
    account, stranger = appoint(club, "referee"), client_of()
    volunteer = volunteers.make_link(system(), match.tournament, "志愿者")
    with (
        listening(client_of(account), url("desk", match.tournament)) as desk,
        listening(stranger, table_paths(SYSTEM, [match])[match.stream]) as table,
        listening(stranger, f"{volunteer['path']}1/") as grid,
    ):
        roles.revoke_role(system(), club.id, account.id)
        revoke_table_link(SYSTEM, match)
        volunteers.revoke_link(system(), match.tournament, volunteer["id"])

        assert [desk.next(), table.next(), grid.next()] == ["denied"] * 3


def test_a_stream_ends_when_its_club_is_closed(streams, club, open_table, stranger):
    with listening(stranger, f"/api/v1/matches/{open_table.stream}/feed/") as heard:
        set_closed(system(), club.id, True)

        assert heard.next() == "denied"


def test_a_stream_ends_with_what_its_reader_signed_in_by(streams, club, match, client_of):
    signed_in, program, changing = (appoint(club, "member") for _ in range(3))
    token, secret = issue_token(actor_of(program), "board", "read")
    browser, address = client_of(signed_in), feed_of(match)
    with (
        listening(browser, address) as session,
        listening(client_of(), address, authorization=f"Bearer {secret}") as bearer,
        listening(client_of(changing), address) as password,
    ):
        browser.post(url("sign_out"))
        revoke_token(actor_of(program), token.id)
        changing.set_password("another invented password")
        changing.save()

        assert [session.next(), bearer.next(), password.next()] == [None] * 3


def test_a_stream_ends_when_its_token_expires(streams, club, match, stranger):
    secret = issue_token(actor_of(club.owner), "board", "read")[1]
    Token.objects.update(expires=timezone.now() + timedelta(seconds=2))

    with listening(stranger, feed_of(match), authorization=f"Bearer {secret}") as heard:
        assert heard.next() is None


def test_the_desk_hears_when_a_tables_time_runs_out(streams, match, referee, monkeypatch):
    record(match, POINTS)
    start_clock(system(), match.tournament, 1, 30)
    with listening(referee, feed_of(match, "desk/")) as heard:
        time.sleep(0.2)
        later = timezone.now() + timedelta(hours=1)
        monkeypatch.setattr("tournaments.steady_time.now", lambda: later)

        assert heard.next() != heard.first
    (waiting,) = referee.get(f"/api/v1/tournaments/{match.tournament}/desk/").json()["results"]
    assert waiting["seq"] == length_of(match.stream)


def test_a_page_that_refuses_its_reader_follows_nothing(match, owner, outsider, stranger):
    """Or it would be refused its stream too, and load itself again for ever."""
    refusals = [
        outsider.get(url("control", match.tournament)),
        owner.get(url("bracket", match.tournament)),
        stranger.get(url("table", "spent")),
    ]

    assert [(each.status_code, "live-page.js" in each.text) for each in refusals] == [
        (403, False),
        (404, False),
        (403, False),
    ]
    assert "live-page.js" in owner.get(url("control", match.tournament)).text
