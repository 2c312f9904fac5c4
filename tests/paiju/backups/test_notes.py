"""Notes, shared links and collections travel in a backup, and what was withdrawn stays so."""

from uuid import UUID

from clubs.privacy.erasing import erase
from gameplay.hand_collections import commands as collections
from gameplay.models import MoveNote
from gameplay.move_notes.commands import publish_notes, remove_note
from gameplay.shared_hands.commands import revoke_link, share_hand
from paiju.backups import saving
from tests.factories import ClubFactory, accepted, system
from tests.gameplay.move_notes.lessons import club_table, member_of, note, play_two_hands
from tests.paiju.backups.files import restore
from tests.web import api


def test_they_come_back_but_not_to_visitors_from_whom_they_were_taken(data, tmp_path, client_of):
    club, stranger = ClubFactory(), client_of()
    table, author = club_table(club), member_of(club, "诸葛明远")
    hands = play_two_hands(table)
    _, withdrawn, removed = (note(table, hands[0], 1, text, club.owner) for text in "留收删")
    note(table, hands[0], 2, "本人已删除", author)
    live, revoked = (share_hand(system(), club.id, hand, True) for hand in hands)
    shortened, private = (
        UUID(collections.create_collection(system(), club.id, title, hands=hands)["id"])
        for title in "甲乙"
    )
    for collection in (shortened, private):
        accepted(collections.publish_collection, collection)
    saving.back_up(tmp_path / "backup")

    publish_notes(system(), club.id, {withdrawn: False})
    remove_note(system(), removed)
    revoke_link(system(), club.id, revoked["id"])
    collections.remove_hand(system(), shortened, hands[1])
    collections.withdraw_collection(system(), private)
    erase(system(), club.id, author.person)
    restore(tmp_path / "backup")

    assert set(MoveNote.objects.values_list("text", flat=True)) == set("留收删")
    assert [stranger.get(link["path"]).status_code for link in (live, revoked)] == [200, 403]
    assert api(stranger, "GET", f"collections/{private}/").status_code == 403
    (hand,) = api(stranger, "GET", f"collections/{shortened}/").json()["hands"]
    assert hand["notes"] == [{"move": 1, "text": "留"}]
