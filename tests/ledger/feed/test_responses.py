"""Kept copies: shared, never old, and never anybody else's."""

import gzip
import re

import pytest
from django.test import Client

from clubs.accounts import roles
from clubs.administration.commands import set_closed
from clubs.models import Person
from paiju.backups import format, restoring, saving
from tests.factories import TournamentFactory, appoint, draw, finish, record, state, system
from tests.gameplay.desk.scenes import MISSED_PENG
from tests.web import text_of, url
from tournaments.ranking.standings import standings
from tournaments.setup.commands import amend_tournament
from tournaments.standings.api import StandingSerializer

REFRESH = {"paiju-refresh": "1"}


@pytest.fixture
def tournament(club):
    return TournamentFactory(club=club, public=True)


@pytest.fixture
def board(tournament):
    return url("leaderboard", tournament.stream)


@pytest.fixture
def rows(tournament):
    return f"/api/v1/tournaments/{tournament.stream}/leaderboard/"


def test_a_hand_in_play_leaves_the_leaderboard_and_its_result_shows_at_once(
    tournament, board, rows, client_of
):
    match, phone = draw(tournament)[0], client_of()
    etags = {address: phone.get(address)["ETag"] for address in (board, rows)}

    record(match, *MISSED_PENG)
    for address, etag in etags.items():
        again = phone.get(address, headers={"if-none-match": etag})
        assert (again.status_code, again.templates) == (304, [])

    finish(match, 777, -777, 0, 0)
    for address, etag in etags.items():
        assert b"777" in phone.get(address, headers={"if-none-match": etag}).content


def test_the_apis_leaderboard_is_as_its_schema_says_and_can_be_had_in_parts(
    tournament, rows, stranger
):
    finish(draw(tournament)[0], 1, 1, 1, -3)
    described = StandingSerializer(standings(state(tournament)), many=True).data

    assert stranger.get(rows).json() == described
    assert stranger.get(rows, {"offset": 2, "limit": 3}).json() == described[2:5]
    packed = stranger.get(rows, headers={"accept-encoding": "gzip"})
    assert gzip.decompress(packed.content) == stranger.get(rows).content


def test_strangers_share_a_page_and_each_can_send_its_form(board):
    pages = [(client, client.get(board)) for client in (Client(True), Client(True))]

    assert pages[1][1].templates == []
    assert pages[0][1]["ETag"] != pages[1][1]["ETag"]
    for client, page in pages:
        token = re.search(r'"csrfmiddlewaretoken" value="(\w+)"', page.text)[1]
        sent = client.post(url("set_language"), {"csrfmiddlewaretoken": token, "language": "en"})
        assert sent.status_code == 302


def test_members_share_a_refresh_but_nobody_gets_anothers_name(club, tournament, board, client_of):
    one, other = appoint(club, "member"), appoint(club, "member")
    for address in (board, url("entries", tournament.stream)):
        for headers in ({}, REFRESH):
            client_of(one).get(address, headers=headers)
            for reader in (other, None):
                assert one.username not in client_of(reader).get(address, headers=headers).text

    shared = client_of(appoint(club, "member")), client_of(appoint(club, "member"))
    assert [bool(each.get(board, headers=REFRESH).templates) for each in shared] == [True, False]


def test_a_copy_keeps_to_its_language_and_its_role(board, owner, client_of):
    assert "Referee's desk" in text_of(owner.get(board, headers=REFRESH))
    assert "Referee's desk" not in text_of(client_of().get(board, headers=REFRESH))
    assert "Match points" not in text_of(client_of(language="zh").get(board, headers=REFRESH))


@pytest.mark.parametrize("how", ["private", "closed"])
def test_a_copy_reaches_nobody_who_may_no_longer_read_it(club, tournament, rows, client_of, how):
    member = appoint(club, "member")
    readers = [client_of(), client_of(member)]
    etags = [each.get(rows)["ETag"] for each in readers]

    roles.revoke_role(system(), club.id, member.id)
    if how == "closed":
        set_closed(system(), club.id, True)
    else:
        amend_tournament(system(), tournament.stream, "Open", tournament.regulations, False)

    for reader, etag in zip(readers, etags, strict=True):
        assert reader.get(rows, headers={"if-none-match": etag}).status_code == 403


def test_a_rename_and_an_erasure_reach_the_copies(club, tournament, board, rows, stranger, owner):
    person = state(tournament).entrants[1].person

    def shown(name):
        return [name in stranger.get(address).text for address in (board, rows)]

    assert shown("选手01") == [True, True]
    Person.objects.filter(id=person).update(name="改过名")
    assert shown("改过名") == [True, True]
    assert owner.delete(f"/api/v1/clubs/{club.id}/members/{person}/data/").status_code < 300
    assert shown("改过名") == [False, False]


def test_a_restore_reaches_the_copies(
    committing_db, tournament, rows, stranger, settings, tmp_path
):
    settings.DATA, match = tmp_path, draw(tournament)[0]
    saving.back_up(tmp_path / "file")
    before, feed = stranger.get(rows), rows.replace("leaderboard", "feed")
    finish(match, 777, -777, 0, 0)
    assert "777" in stranger.get(rows).text
    version = stranger.get(feed).json()

    with format.reading_path(tmp_path / "file") as backup:
        restoring.restore(backup, replace=True)

    assert stranger.get(rows).content == before.content
    assert stranger.get(feed).json() != version


def test_a_refresh_leaves_a_message_for_the_page_that_it_was_meant_for(tournament, board, owner):
    owner.post(url("entries", tournament.stream), {"key": "k", "form": "filler", "name": "补位"})

    assert "Players entered" not in owner.get(board, headers=REFRESH).text
    assert "Players entered" in owner.get(board).text


def test_a_strangers_repeated_read_takes_the_short_way_with_the_same_headers(
    club, tournament, rows, stranger, monkeypatch
):
    long_way = [stranger.get(rows) for _ in range(2)][-1]
    with monkeypatch.context() as patch:
        patch.setattr("tournaments.scopes._for_reader", None)
        short_way = stranger.get(rows)
    del long_way["Content-Length"]

    assert (short_way.content, dict(short_way.headers)) == (
        long_way.content,
        dict(long_way.headers),
    )
    set_closed(system(), club.id, True)
    assert stranger.get(rows).status_code == 403


def test_the_kept_front_page_follows_who_may_read_a_tournament(club, tournament, stranger):
    assert tournament.title.text in text_of(stranger.get("/"))

    amend_tournament(system(), tournament.stream, "Renamed", tournament.regulations, True)
    assert "Renamed" in text_of(stranger.get("/"))

    set_closed(system(), club.id, True)
    assert "Renamed" not in text_of(stranger.get("/"))
