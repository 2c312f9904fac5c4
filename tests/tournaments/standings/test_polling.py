import pytest
from django.core.cache import cache

from tests.factories import TournamentFactory, draw, finish
from tests.web import text_of, url


def poll(client, tournament, page="leaderboard", **headers):
    return client.get(url(page, tournament.stream), headers={"hx-target": "board", **headers})


@pytest.fixture(autouse=True)
def long_fresh(monkeypatch):
    monkeypatch.setattr("tournaments.standings.polling.FRESH_SECONDS", 600)
    monkeypatch.setattr("tournaments.standings.polling.KEPT_SECONDS", 600)


@pytest.mark.parametrize("page", ["leaderboard", "teams"])
def test_phones_share_one_copy_and_skip_what_they_have(
    club, client_of, django_assert_num_queries, page
):
    tournament = TournamentFactory(club=club, public=True)
    first = poll(client_of(), tournament, page)

    with django_assert_num_queries(1):
        second = poll(client_of(), tournament, page)

    assert second.content == first.content
    assert b'id="board"' in first.content
    assert poll(client_of(), tournament, page, if_none_match=first["ETag"]).status_code == 304


def test_the_page_is_never_old_and_a_poll_only_for_a_moment(club, stranger):
    tournament = TournamentFactory(club=club, public=True)
    match = draw(tournament)[0]
    etag = poll(stranger, tournament)["ETag"]

    finish(match, 777, -777, 0, 0)

    assert "777" in text_of(stranger.get(url("leaderboard", tournament.stream)))
    cache.clear()
    assert "777" in text_of(poll(stranger, tournament, if_none_match=etag))


def test_a_copy_keeps_to_its_language_and_its_readers(club, owner, outsider, client_of):
    tournament = TournamentFactory(club=club)
    draw(tournament)

    copy = poll(owner, tournament)

    assert "Match points" in text_of(copy)
    assert club.owner.username not in text_of(copy)
    assert "Match points" not in text_of(poll(client_of(club.owner, "zh"), tournament))
    assert poll(outsider, tournament).status_code == 403
