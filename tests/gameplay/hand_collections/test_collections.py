from uuid import UUID

import pytest

from clubs.privacy.erasing import erase
from clubs.privacy.exporting import data_of
from gameplay.hand_collections import commands, drawing
from gameplay.matches.commands import undo_move, void_hand
from gameplay.rules.registry import GAMES
from ledger.store import SYSTEM
from tests.factories import ClubFactory, accepted, record, system
from tests.gameplay.hand_search.libraries import points
from tests.gameplay.move_notes.lessons import (
    NAMES,
    club_table,
    comments_in,
    member_of,
    note,
    play_two_hands,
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


def gathered(club, hands, title="第一课", introduction=""):
    return UUID(commands.create_collection(system(), club.id, title, introduction, hands)["id"])


def hands_in(client, collection):
    found = api(client, "GET", f"collections/{collection}/").json()["hands"]
    return [UUID(each["hand"]) for each in found]


def test_an_organizer_gathers_orders_and_removes_hands(owner, club, hands):
    adding = url("collect_hands", club.id)
    assert "Either choose" in text_of(Tab(owner, f"{adding}?hand={hands[1]}").send().response)
    tab = Tab(owner, f"{adding}?hand={hands[1]}").send(title="第一课")
    collection = tab.response.context["collection"].id
    tab = Tab(owner, f"{adding}?hand={hands[0]}&hand={hands[1]}").send(collection=collection)
    assert "Hands added: 1." in text_of(tab.response)
    assert hands_in(owner, collection) == hands[::-1]

    moved, _ = tab.send("Move up"), tab.send("Move down")
    assert hands_in(owner, collection) == hands
    tab = moved.send("Take it out").send("Save", introduction="<i>先看\r\n\r\n再想")

    assert hands_in(owner, collection) == hands[1:]
    assert "<p>&lt;i&gt;先看</p>" in owner.get(url("collection", collection)).content.decode()
    assert "No collection yet" in text_of(tab.send("Delete the collection").response)
    assert "Tick the hands" in text_of(owner.get(adding, {"hand": "x"}, follow=True))


def test_publishing_says_what_becomes_public_and_shows_only_that(
    owner, stranger, club, table, hands
):
    author = member_of(club, "诸葛明远")
    note(table, hands[0], 2, "早写的", author)
    collection = gathered(club, hands[:1])
    page = url("collection", collection)
    assert stranger.get(page).status_code == 302

    preview = Tab(owner, url("edit_collection", collection)).send("Publish the collection")
    assert all(each in text_of(preview.response) for each in (*NAMES, "早写的"))
    note(table, hands[0], 3, "中途写的")
    preview = preview.send("Save these changes")
    assert (preview.response.status_code, stranger.get(page).status_code) == (409, 302)
    preview.send("Save these changes")
    stranger.get(page)
    note(table, hands[0], 4, "后写的", author)
    commands.add_hands(system(), collection, hands[1:])

    shown, replay = stranger.get(page), url("collected_hand", collection, hands[0])
    data = api(stranger, "GET", f"collections/{collection}/").content.decode()
    for text in (whole(shown), whole(stranger.get(f"{replay}1/2/")), data):
        assert all(each in text for each in ("早写的", "中途写的", NAMES[0]))
        assert not any(str(each) in text for each in ("后写的", "诸葛", table.stream, hands[1]))
    assert f'href="{replay}1/2/"' in whole(shown)
    assert comments_in(stranger.get(f"{replay}record/").content) == {2: "早写的", 3: "中途写的"}
    assert stranger.get(url("collected_hand", collection, hands[1])).status_code == 404
    assert "后写的" in text_of(owner.get(page))

    Tab(owner, url("edit_collection", collection)).send("Keep it to the club again")
    assert {stranger.get(each).status_code for each in (page, replay, f"{replay}record/")} == {302}


def test_a_strangers_copy_follows_notes_corrections_and_erasing(
    owner, stranger, club, table, hands
):
    first = note(table, hands[0], 2, "好牌")
    collection = gathered(club, hands, f"{NAMES[0]}的两盘", f"请看{NAMES[0]}怎样打。")
    accepted(commands.publish_collection, collection)

    def read():
        return [text_of(stranger.get(url("collection", collection))) for _ in range(3)][-1]

    assert ("好牌" in read(), read().count("Replay this hand")) == (True, 2)
    api(owner, "DELETE", f"notes/{first}/publication/")
    assert "好牌" not in read()
    undo_move(system(), table.stream)
    assert read().count("Replay this hand") == 1
    assert len(data_of(SYSTEM, club.id, table.people[1])["collections"]) == 1
    erase(system(), club.id, table.people[0])
    assert NAMES[0] not in read()
    void_hand(system(), table.stream, hands[0], "重复")
    assert "no hands yet" in read()
    assert text_of(owner.get(url("edit_collection", collection))).count("was made void") == 2


@pytest.mark.parametrize("game", GAMES)
def test_every_game_is_drawn_with_its_notes_and_its_result(owner, club, game):
    table = club_table(club, game)
    hands = play_two_hands(table)
    note(table, hands[0], 1, "开局")

    page = owner.get(url("collection", gathered(club, hands))).content.decode()

    assert (page.count('class="felt '), page.count("panel verdict"), page.count("开局")) == (
        2,
        2,
        1,
    )


def test_a_hand_known_by_its_points_and_one_with_many_notes(owner, club, table, hands, monkeypatch):
    monkeypatch.setattr(drawing, "MOST_TABLES", 2)
    entered = UUID(record(table, points(3, -1, -1, -1))["hand"])
    for hand, move in [(entered, 1), (hands[0], 1), (hands[0], 2), (hands[0], 3)]:
        note(table, hand, move, "批语")

    page = owner.get(url("collection", gathered(club, [entered, hands[0]]))).content.decode()

    assert (page.count('class="felt '), page.count("批语")) == (2, 4)


def test_the_api_does_the_same_and_keeps_the_limits(owner, club, hands, monkeypatch):
    made = api(owner, "POST", f"clubs/{club.id}/collections/", {"title": "第一课"}).json()["id"]
    own, theirs = f"collections/{made}/", play_two_hands(club_table(ClubFactory()))[0]

    def add(hand):
        return api(owner, "POST", f"{own}hands/", {"hand": str(hand)})

    assert api(owner, "POST", f"{own}publication/").json()["code"] == "no_hands"
    assert add(theirs).status_code == 404
    assert [add(each).json()["added"] for each in (*hands, hands[0])] == [1, 1, 0]
    api(owner, "PUT", f"{own}hands/{hands[1]}/", {"position": 1})
    assert hands_in(owner, made) == hands[::-1]
    assert api(owner, "PUT", f"{own}hands/{hands[1]}/", {"position": 3}).status_code == 400
    token = api(owner, "POST", f"{own}publication/").json()["token"]
    api(owner, "POST", f"{own}publication/", paiju_accepts=token)
    assert api(owner, "GET", f"clubs/{club.id}/collections/").json()[0]["published"]

    monkeypatch.setattr(commands, "MOST_HANDS", 1)
    monkeypatch.setattr(commands, "MOST_COLLECTIONS", 1)
    api(owner, "DELETE", f"{own}hands/{hands[0]}/")
    assert add(hands[0]).json()["code"] == "too_many_hands"
    another = api(owner, "POST", f"clubs/{club.id}/collections/", {"title": "第二课"})
    assert another.json()["code"] == "too_many_collections"
