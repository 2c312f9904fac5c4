import io
import zipfile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from clubs.access.permissions import actor_of
from clubs.privacy.erasing import erase
from clubs.privacy.exporting import data_of
from frame.refusals import Refused
from gameplay.matches import commands, notes
from gameplay.matches.corrections import correct_points, record_again
from gameplay.matches.queries import recorded_hands
from gameplay.models import MoveNote
from gameplay.move_notes.commands import change_note, publish_notes
from ledger import jobs
from ledger.models import Receipt, StoredEvent
from ledger.store import SYSTEM, CommandContext
from tests.factories import MatchFactory, record, system
from tests.gameplay.hand_search.libraries import points, route
from tests.gameplay.move_notes.lessons import (
    club_table,
    comments_in,
    member_of,
    note,
    play_two_hands,
    record_with,
    two_hands,
    whole,
)
from tests.tabs import Tab
from tests.web import api, submit, text_of, url

FIRST, SECOND = two_hands()
SAVE = "Save the note"


@pytest.fixture
def match(club):
    return MatchFactory(club=club, public=True)


@pytest.fixture
def hands(match):
    return play_two_hands(match)


@pytest.fixture
def author(club):
    return member_of(club, "诸葛明远")


@pytest.fixture
def member(author, client_of):
    return client_of(author)


def listed(client, match):
    found = api(client, "GET", f"matches/{match.stream}/notes/").json()
    return [(each["number"], each["move"], each["text"]) for each in found]


def downloaded(client, match):
    return comments_in(client.get(url("download", match.stream)).content)


def all_that_is_read(client, match):
    jobs.catch_up()
    files = zipfile.ZipFile(io.BytesIO(client.get(route(match.tournament, ".zip")).getvalue()))
    return [
        whole(client.get(url("replay", match.stream, 1, 3))),
        client.get(url("download", match.stream)).content.decode(),
        api(client, "GET", f"matches/{match.stream}/record/").content.decode(),
        api(client, "GET", f"matches/{match.stream}/notes/").content.decode(),
        files.read(files.namelist()[0]).decode(),
    ]


class TestWriting:
    def test_a_member_writes_in_the_replay_and_a_second_tap_adds_nothing(
        self, member, match, hands
    ):
        tab = Tab(member, url("replay", match.stream, 2, 5))

        saved, _ = (tab.send(SAVE, text=" <b>好牌</b>\r\n\r\n\r\n再看\u202e ") for _ in range(2))

        assert saved.address == url("replay", match.stream, 2, 5)
        assert listed(member, match) == [(2, 5, "<b>好牌</b>\n\n再看")]
        assert "&lt;b&gt;好牌&lt;/b&gt;<br><br>再看" in saved.response.context["slots"]["comment"]
        assert "诸葛明远 Not published Change" in text_of(saved.response)
        assert str(member.get(url("replay", match.stream, 1, 1)).context["jumps"]["note"]) == "2/5/"
        assert not StoredEvent.objects.filter(payload__contains="好牌").exists()
        assert not Receipt.objects.filter(answer__contains="好牌").exists()

    def test_its_author_or_an_organizer_changes_or_removes_it(
        self, member, author, owner, referee, match, hands
    ):
        own = note(match, hands[0], 3, "一", author)
        address = url("change_note", own)

        assert referee.get(address).status_code == 403
        assert api(referee, "DELETE", f"notes/{own}/").status_code == 403
        old = Tab(owner, address)
        Tab(member, address).send(SAVE, text="二", move=4)
        assert old.send(SAVE, text="三").response.status_code == 409
        assert listed(member, match) == [(1, 4, "二")]
        api(owner, "PUT", f"notes/{own}/", {"text": "四"})
        assert listed(member, match) == [(1, 4, "四")]
        Tab(member, address).send("Remove the note")
        assert listed(member, match) == []

    @pytest.mark.parametrize(
        ("body", "code"),
        [
            ({"move": 0}, "no_such_move"),
            ({"move": len(FIRST) + 1}, "no_such_move"),
            ({"text": "\u200b"}, "empty"),
            ({"text": "长" * 2001}, "invalid"),
        ],
    )
    def test_a_bad_one_is_refused(self, member, match, hands, body, code):
        sent = {"hand": str(hands[0]), "move": 1, "text": "好", **body}

        assert api(member, "POST", f"matches/{match.stream}/notes/", sent).json()["code"] == code

    def test_a_hand_takes_only_so_many(self, match, hands, monkeypatch):
        monkeypatch.setattr(notes, "MOST_NOTES_A_HAND", 1)
        note(match, hands[0], 1, "一")

        with pytest.raises(Refused, match="at most 1 notes"):
            note(match, hands[0], 2, "二")
        with pytest.raises(Refused, match="at most 1 notes"):
            commands.upload_record(system(), match.stream, record_with(match, FIRST, {2: "二"}))

    def test_a_form_opened_before_an_undo_saves_nothing_and_keeps_the_text(
        self, member, match, hands
    ):
        tab = Tab(member, url("replay", match.stream, 2, 2))
        commands.undo_move(system(), match.stream)

        stopped = tab.send(SAVE, text="打得好")

        assert (stopped.response.status_code, stopped.box("text", SAVE).strip()) == (409, "打得好")
        assert b"<option" not in stopped.response.content
        assert "in progress" in text_of(stopped.send(SAVE, move=2).response)
        assert not MoveNote.objects.exists()


class TestReading:
    def test_it_reaches_no_stranger_until_it_is_published_and_never_with_its_author(
        self, member, author, owner, stranger, outsider, match, hands
    ):
        all_that_is_read(stranger, match)
        own = note(match, hands[0], 3, "留住红牌", author)
        note(match, hands[0], 3, "只给自己人", author)

        assert all("留住红牌" in each for each in all_that_is_read(member, match))
        for reader in (stranger, outsider):
            assert not any("留住红牌" in each for each in all_that_is_read(reader, match))

        Tab(owner, url("publish_notes", match.stream, hands[0])).send("Save", published=own)
        for each in all_that_is_read(stranger, match):
            assert ("留住红牌" in each, "自己人" in each, "诸葛" in each) == (True, False, False)

        Tab(owner, url("publish_notes", match.stream, hands[0])).send("Save", published=None)
        assert not any("留住红牌" in each for each in all_that_is_read(stranger, match))

    def test_an_author_cannot_put_new_words_into_a_published_note(
        self, member, author, owner, stranger, match, hands
    ):
        own = note(match, hands[0], 3, "一", author)
        opened = Tab(owner, url("publish_notes", match.stream, hands[0]))
        api(owner, "POST", f"notes/{own}/publication/")
        api(owner, "PUT", f"notes/{own}/", {"text": "二"})
        api(member, "PUT", f"notes/{own}/", {"text": "二"})
        assert listed(stranger, match) == [(1, 3, "二")]

        api(member, "PUT", f"notes/{own}/", {"text": "三"})

        assert opened.send("Save", published=own).response.status_code == 409
        assert listed(stranger, match) == []

    def test_the_list_of_hands_marks_it_for_the_club(self, member, stranger, match, hands):
        note(match, hands[0], 3, "一")
        pages = [each.get(url("tournament_hands", match.tournament)) for each in (member, stranger)]

        assert [text_of(page).count("Notes") for page in pages] == [1, 0]


class TestCorrections:
    def test_it_stays_through_corrected_points_and_an_earlier_void(self, member, match, hands):
        note(match, hands[1], 4, "一")

        correct_points(system(), match.stream, hands[1], {"deltas": [3, -1, -1, -1]}, "抄错")
        commands.void_hand(system(), match.stream, hands[0], "重复")

        assert listed(member, match) == [(1, 4, "一")]
        assert downloaded(member, match) == {4: "一"}

    def test_it_is_hidden_while_its_hand_is_in_progress_and_returns_with_its_move(
        self, member, match, hands
    ):
        last = note(match, hands[1], len(SECOND), "胡了")
        commands.undo_move(system(), match.stream)

        assert listed(member, match) == []
        assert api(member, "GET", f"notes/{last}/").status_code == 404
        record(match, SECOND[-1])
        assert listed(member, match) == [(2, len(SECOND), "胡了")]

    def test_it_never_lands_on_another_move_and_can_be_put_on_one(
        self, owner, stranger, club, match, hands
    ):
        kept, lost = note(match, hands[1], 1, "起手"), note(match, hands[1], 2, "头一张")
        publish_notes(system(), club.id, {kept: True, lost: True})
        record_again(system(), match.stream, hands[1], SECOND[0]["dealer"], True, "记错")
        record(match, points(3, -1, -1, -1))

        assert listed(owner, match) == [(2, 1, "起手"), (2, None, "头一张")]
        assert listed(stranger, match) == [(2, 1, "起手")]
        assert list(downloaded(owner, match).values()) == ["起手"]
        page = owner.get(url("replay", match.stream, 2, 2))
        assert page.context["slots"]["comment"] == ""
        assert "头一张" in text_of(page).partition("Notes whose move was corrected")[2]

        Tab(owner, url("change_note", lost)).send(SAVE, text="改写")
        assert listed(owner, match)[1] == (2, None, "改写")
        Tab(owner, url("change_note", lost)).send(SAVE, move=2)
        assert listed(owner, match)[1] == (2, 2, "改写")


class TestRecords:
    def upload(self, match, events, comments):
        return commands.upload_record(system(), match.stream, record_with(match, events, comments))

    def test_comments_become_private_notes_and_come_back(self, owner, stranger, match):
        comments = {1: "起手", len(FIRST) + 2: "第一行\n第二行\n\n下一段"}
        file = SimpleUploadedFile("a.jsonl", record_with(match, FIRST + SECOND, comments))

        page = submit(owner, url("upload", match.stream), record=file)

        assert "Notes added from its comments: 2." in text_of(page)
        assert (downloaded(owner, match), downloaded(stranger, match)) == (comments, {})

    def test_a_repeated_upload_adds_only_what_is_new(self, owner, match):
        self.upload(match, FIRST, {2: "一"})
        change_note(system(), MoveNote.objects.get().id, "改过的")
        note(match, recorded_hands(match)[0].id, 2, "二")
        again = [
            record_with(match, FIRST, {2: "一"}),
            owner.get(url("download", match.stream)).content,
        ]
        for data in again:
            with pytest.raises(Refused, match="already holds all"):
                commands.upload_record(system(), match.stream, data)

        longer = self.upload(match, FIRST + SECOND, {2: "一", 3: "三", len(FIRST) + 1: "四"})
        only_notes = self.upload(match, SECOND, {1: "四\n\n五"})

        assert (longer["notes"], only_notes["notes"], only_notes["events"]) == (2, 1, 0)
        assert downloaded(owner, match) == {2: "改过的\n\n二", 3: "三", len(FIRST) + 1: "四\n\n五"}

    def test_a_ruling_that_the_file_lacks_shifts_no_comment(self, owner, match):
        self.upload(match, FIRST, {})
        hand = recorded_hands(match)[0].id
        correct_points(system(), match.stream, hand, {"deltas": [3, -1, -1, -1]}, "抄错")
        record(match, SECOND[0] | {"carry": {}}, *SECOND[1:])

        self.upload(match, FIRST + SECOND, {len(FIRST) + 2: "一"})

        assert listed(owner, match) == [(2, 2, "一")]

    def test_a_comment_is_not_guessed_onto_one_of_two_equal_hands(self, match):
        record(match, points(3, -1, -1, -1), points(3, -1, -1, -1))

        with pytest.raises(Refused, match="already holds all"):
            self.upload(match, [points(3, -1, -1, -1)], {1: "哪一盘"})

    def test_a_long_or_odd_comment_loses_nothing_that_can_be_read(self, owner, match):
        self.upload(match, FIRST, {1: "甲" * 2000 + "乙" * 5, 2: "\x00", 3: 7})

        assert listed(owner, match) == [(1, 1, "甲" * 2000), (1, 1, "乙" * 5)]

    def test_a_comment_on_a_hand_in_progress_is_a_referees(self, member, referee, match):
        self.upload(match, FIRST[:3], {2: "他手里有三张九"})

        assert (listed(member, match), downloaded(member, match)) == ([], {})
        assert listed(referee, match) == [(1, 2, "他手里有三张九")]


class TestPersonalData:
    def test_an_author_and_a_player_are_exported_and_erased(self, club, owner, author):
        table = club_table(club)
        hand, player = play_two_hands(table)[0], table.people[3]
        note(table, hand, 1, "我的看法", author)
        note(table, hand, 2, "这里王芳打得好", club.owner)

        own, named = (data_of(SYSTEM, club.id, each)["notes"] for each in (author.person, player))
        assert ([n["text"] for n in own["written"]], own["naming_them"]) == (["我的看法"], [])
        assert [n["text"] for n in named["naming_them"]] == ["这里王芳打得好"]

        for person in (author.person, player):
            erase(CommandContext(actor_of(club.owner)), club.id, person)

        ((_, move, text),) = listed(owner, table)
        assert (move, text[:2], text[-3:]) == (2, "这里", "打得好")
        assert "王芳" not in whole(owner.get(url("replay", table.stream, 1, 2)))

    def test_an_authors_notes_go_though_their_account_stays(self, club, author, match, hands):
        note(match, hands[0], 1, "我的看法", author)
        type(author).objects.filter(id=author.id).update(is_administrator=True)

        erase(system(), club.id, author.person)

        assert not MoveNote.objects.exists()
