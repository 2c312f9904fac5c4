import re

import pytest

from clubs.privacy.erasing import erase
from gameplay.matches import commands
from gameplay.models import Hand
from gameplay.rules.record import read_record
from gameplay.shared_hands import commands as sharing
from tests.factories import ClubFactory, record, system
from tests.gameplay.move_notes.lessons import (
    NAMES,
    club_table,
    comments_in,
    member_of,
    note,
    play_two_hands,
    two_hands,
    whole,
)
from tests.tabs import Tab
from tests.web import api, text_of, url


@pytest.fixture
def table(club):
    return club_table(club)


@pytest.fixture
def hands(table):
    return play_two_hands(table)


def share(owner, club, hand, **more):
    return api(owner, "POST", f"clubs/{club.id}/shared-links/", {"hand": str(hand), **more})


def test_without_names_nothing_leads_to_anybody_or_to_another_hand(
    owner, stranger, club, table, hands
):
    api(owner, "POST", f"notes/{note(table, hands[1], 2, '欧阳打得好')}/publication/")
    page = Tab(owner, url("share_hand", table.stream, hands[1])).send("Make a link without")
    path = page.response.context["nameless"]["link"].path

    shown, file = stranger.get(f"{path}1/2/"), stranger.get(f"{path}record/")

    ids = [table.stream, club.id, *hands, *table.people]
    secrets = [*NAMES, "欧阳", club.name, f"{table.played_at:%Y-%m}", *map(str, ids)]
    for text in (whole(shown), file.content.decode(), str(shown.headers), str(file.headers)):
        assert [each for each in secrets if each in text] == []
    links = set(re.findall(r'<a [^>]*href="(/[^"]*)"', shown.content.decode()))
    assert {each for each in links if not each.startswith(path)} == {
        "/",
        "/sign-in/",
        "/rules/daer/",
    }
    assert "So far" not in whole(shown)
    assert shown["X-Robots-Tag"] == file["X-Robots-Tag"] == "noindex"
    alone = read_record(file.content)
    assert alone.players == ["Seat 1", "Seat 2", "Seat 3", "Seat 4"]
    assert [list(hand.verdict().deltas) for hand in alone.replay.hands] == [
        Hand.objects.get(id=hands[1]).deltas
    ]
    assert stranger.get(f"{path}2/1/").status_code == 404


def test_with_names_it_has_the_notes_that_the_organizer_saw(
    owner, stranger, client_of, club, table, hands
):
    author = member_of(club, "诸葛明远")
    seen = note(table, hands[0], 2, "早写的", author)
    note(table, hands[1], 2, "另一盘的")
    path = share(owner, club, hands[0], with_names=True).json()["path"]
    note(table, hands[0], 3, "后写的", author)

    def comments():
        return comments_in(stranger.get(f"{path}record/").content)

    page = whole(stranger.get(path))
    assert [each for each in (NAMES[0], "早写的", "后写的", "另一盘", "诸葛") if each in page] == [
        NAMES[0],
        "早写的",
    ]
    assert comments() == {2: "早写的"}
    own = text_of(owner.get(url("replay", table.stream, 1)))
    assert "早写的 诸葛明远 Sent in a link" in own
    assert "后写的 诸葛明远 Not published" in own
    api(client_of(author), "PUT", f"notes/{seen}/", {"text": "改过的"})
    assert comments() == {}
    Tab(owner, url("share_hand", table.stream, hands[0])).send("Show these in the link too")
    assert comments() == {2: "改过的", 3: "后写的"}
    erase(system(), club.id, table.people[0])
    assert NAMES[0] not in whole(stranger.get(path))


def test_a_revoked_link_stays_dead_and_the_next_is_another(owner, stranger, club, hands):
    path = share(owner, club, hands[0]).json()["path"]
    assert share(owner, club, hands[0]).json()["path"] == path
    assert "no-store" in stranger.get(path)["Cache-Control"]

    Tab(owner, url("shared_links", club.id)).send("Revoke")

    assert api(owner, "GET", f"clubs/{club.id}/shared-links/").json() == []
    assert share(owner, club, hands[0]).json()["path"] != path
    for address in (path, f"{path}1/2/", f"{path}record/"):
        answer = stranger.get(address)
        assert (answer.status_code, "no longer works" in text_of(answer)) == (403, True)


def test_it_opens_nothing_while_its_hand_is_back_in_progress(owner, stranger, club, table, hands):
    path = share(owner, club, hands[1]).json()["path"]
    commands.undo_move(system(), table.stream)

    assert stranger.get(path).status_code == stranger.get(f"{path}record/").status_code == 403
    assert share(owner, club, hands[1]).json()["code"] == "hand_in_progress"
    assert "is being corrected" in text_of(owner.get(url("shared_links", club.id)))
    record(table, two_hands()[1][-1])
    assert stranger.get(path).status_code == 200


def test_only_the_clubs_own_hands_and_only_so_many(owner, club, hands, monkeypatch):
    theirs = play_two_hands(club_table(ClubFactory()))[0]
    monkeypatch.setattr(sharing, "MOST_LINKS", 1)

    assert share(owner, club, theirs).status_code == 404
    assert share(owner, club, hands[0]).status_code == 201
    assert share(owner, club, hands[1]).json()["code"] == "too_many_links"
