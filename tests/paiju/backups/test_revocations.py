"""What was taken away stays away after a restore, and what was given comes back with its backup."""

from datetime import timedelta
from itertools import count

import pytest
from django.utils import timezone

from clubs.access.permissions import actor_of, is_closed, person_of, role_of
from clubs.accounts import invitations, passwords, roles
from clubs.administration.commands import set_closed
from clubs.members import commands as members
from clubs.members.merging import merge, undo_merge
from clubs.models import Account, Club, Person, Profile
from clubs.privacy.erasing import erase
from clubs.tokens.commands import issue_token, revoke_token
from clubs.tokens.models import Token
from gameplay.hand_collections.models import Collection
from gameplay.links.commands import revoke_table_link, table_paths
from gameplay.models import MoveNote
from gameplay.move_notes.commands import change_note, publish_notes
from ledger.progress import quietly
from ledger.verification import verify
from paiju.backups import folder, jobs, revocations, saving
from tests.factories import (
    AccountFactory,
    ClubFactory,
    MatchFactory,
    TournamentFactory,
    add_members,
    appoint,
    system,
)
from tests.gameplay.move_notes.lessons import note, play_two_hands
from tests.paiju.backups.files import manifest_of, restore
from tests.releases.make import RELEASES
from tests.tournaments.past_events.standings import enter
from tests.tournaments.public.festivals import picture
from tests.web import api, submit, text_of, url
from tournaments.archive.format import Archive
from tournaments.archive.importing import hide_import, import_archive
from tournaments.models import Tournament
from tournaments.past_events.commands import publish_past_event, remove_past_event
from tournaments.past_events.models import PastEvent
from tournaments.past_events.queries import standings_in
from tournaments.publicity.announcements import post_announcement, remove_announcement
from tournaments.publicity.models import Announcement, Picture
from tournaments.publicity.pictures import remove_picture, set_picture
from tournaments.result_entry import volunteers
from tournaments.setup.commands import amend_tournament, remove_tournament


@pytest.fixture
def back_up(data, tmp_path):
    paths = (tmp_path / f"backup {number}" for number in count())

    def make():
        saving.back_up(path := next(paths))
        return path

    return make


def with_account(club, person, account=None):
    account = account or AccountFactory()
    invitations.accept(invitations.invite_member(actor_of(club.owner), club.id, person), account)
    return account


def role(account, club):
    return role_of(actor_of(account), club.id)


def change_password(account, password):
    account.set_password(password)
    account.save()


def test_every_kind_holds_and_the_page_says_so(administrator, club, stranger):
    owner = actor_of(club.owner)
    match = MatchFactory(club=club, public=True)
    tournament = Tournament.objects.get()
    removed, lowered, stays = (appoint(club, "organizer") for _ in range(3))
    erased, shy, unlinked = add_members(club, 3)
    members.change_details(system(), club.id, erased, {"name": "仇梦蝶", "phone": "13912345678"})
    members.set_public(owner, club.id, shy, True)
    with_account(club, shy, lowered)
    with_account(club, unlinked, stays)
    (token, secret), (_, good_secret) = (issue_token(owner, "a", "all") for _ in range(2))
    table = table_paths(owner, [match])[match.stream]
    volunteer = volunteers.make_link(system(), tournament.pk, "志愿者")
    withdrawn = invitations.invite(owner, club.id, "referee")
    withdrawn_id = invitations.open_invitations().get().id
    used, still_open = (invitations.invite(owner, club.id, "referee") for _ in range(2))
    links = (table, volunteer["path"])
    assert [stranger.get(path).status_code for path in links] == [200, 302]
    jobs.make_backup(folder.Reason.ASKED)

    for account in (removed, lowered):
        roles.revoke_role(system(), club.id, account.id)
    roles.unlink_account(system(), club.id, unlinked)
    members.set_public(owner, club.id, shy, False)
    erase(system(), club.id, erased)
    revoke_token(owner, token.id)
    revoke_table_link(owner, match)
    volunteers.revoke_link(system(), tournament.pk, volunteer["id"])
    invitations.withdraw(owner, club.id, withdrawn_id)
    invitations.accept(used, AccountFactory())
    change_password(stays, "a new password")
    amend_tournament(system(), tournament.pk, "Open", tournament.regulations, False)
    address = url("restore_stored", folder.newest().path.stem)
    page = text_of(submit(administrator, address, replace="on"))

    assert [role(each, club) for each in (removed, lowered, stays)] == [None, "member", "organizer"]
    assert person_of(actor_of(stays), club.id) is None
    assert Account.objects.get(id=stays.id).check_password("a new password")
    assert not Profile.objects.filter(public=True).exists()
    assert (Person.objects.get(id=erased).name, Profile.objects.exclude(phone="").count()) == (
        "匿名 Anonymous 1",
        0,
    )
    for each, status in ((secret, 403), (good_secret, 200)):
        assert api(stranger, "GET", "clubs/", authorization=f"Bearer {each}").status_code == status
    assert [stranger.get(path).status_code for path in links] == [403, 404]
    found = [
        stranger.get(url("invitation", each)).status_code for each in (withdrawn, used, still_open)
    ]
    assert found == [410, 410, 200]
    assert not Tournament.objects.get().public
    assert verify(quietly).findings == []
    assert (
        "stays so. Roles removed or lowered: 2, People erased: 1, Passwords changed: 1, "
        "API tokens revoked: 1, Invitations used or withdrawn: 2, "
        "Accounts unlinked from members: 1, Players' pages made private: 1, "
        "Tables' and volunteers' links revoked: 2, Tournaments made private: 1."
    ) in page


def test_the_api_says_so_too(administrator, club):
    referee = appoint(club, "referee")
    jobs.make_backup(folder.Reason.ASKED)
    roles.revoke_role(system(), club.id, referee.id)

    path = f"backups/{folder.newest().path.stem}/restore/"
    answer = api(administrator, "POST", path, {"replace": True}).json()

    assert answer["messages"][-1].endswith("Roles removed or lowered: 1.")
    assert role(referee, club) is None


def test_a_closed_club_stays_closed_and_a_deleted_one_deleted(administrator, club, back_up):
    empty = ClubFactory()
    jobs.make_backup(folder.Reason.ASKED)
    submit(administrator, url("close_club", club.id))
    submit(administrator, url("delete_club", empty.id))

    address = url("restore_stored", folder.newest().path.stem)
    page = text_of(submit(administrator, address, replace="on"))

    assert "Clubs closed: 1, Clubs deleted: 1." in page
    assert is_closed(club.id)
    assert not Club.objects.filter(id=empty.id).exists()
    assert verify(quietly).findings == []


def test_what_was_taken_away_before_a_club_was_closed_holds_too(club, back_up):
    tournament = TournamentFactory(club=club, players=0, public=True)
    referee, (person,) = appoint(club, "referee"), add_members(club, 1)
    file = back_up()
    amend_tournament(system(), tournament.pk, "Open", tournament.regulations, False)
    roles.revoke_role(system(), club.id, referee.id)
    erase(system(), club.id, person)
    set_closed(system(), club.id, True)

    assert {*restore(file).revoked} == {"roles", "erasures", "closed clubs", "public tournaments"}


def test_a_club_that_was_opened_again_is_not_closed_by_a_restore(club, back_up):
    file = back_up()
    for closed in (True, False):
        set_closed(system(), club.id, closed)
        revocations.update()

    assert restore(file).revoked == {}
    assert not is_closed(club.id)


def test_tokens_that_a_new_password_ended_stay_ended(club, back_up):
    issue_token(actor_of(club.owner), "a program", "all")
    file = back_up()
    passwords.set_password(club.owner, "a new password")

    assert restore(file).revoked == {"passwords": 1, "tokens": 1}
    assert not Token.objects.exists()


def test_a_hidden_import_stays_hidden(back_up):
    archive = Archive(next(RELEASES.parent.rglob("version-1.paiju.zip")).read_bytes())
    import_archive("system", archive, quietly)
    file = back_up()
    hide_import("system", archive.manifest.tournament)

    assert restore(file).revoked == {"imports": 1}
    assert not Tournament.objects.get().public


def test_removed_announcements_and_pictures_stay_away(back_up):
    first, second = (TournamentFactory(players=0).pk for _ in range(2))
    wrong, _ = (post_announcement(system(), first, text)["id"] for text in ("发错了", "午饭"))
    for stream, kind in [(first, "logo"), (first, "banner"), (second, "logo")]:
        set_picture(system(), stream, kind, picture())
    file = back_up()
    remove_announcement(system(), first, wrong)
    remove_picture(system(), first, "logo")
    set_picture(system(), first, "banner", picture(colour="blue"))

    assert restore(file).revoked == {"announcements": 1, "pictures": 2}
    assert [each.text for each in Announcement.objects.all()] == ["午饭"]
    assert list(Picture.objects.values_list("tournament", "kind")) == [(second, "logo")]


def test_a_note_that_an_organizer_reworded_comes_back_private(back_up, club):
    match = MatchFactory(club=club, public=True)
    hand, _ = play_two_hands(match)
    rude, kept = (note(match, hand, 1, text) for text in ("臭棋", "好牌"))
    publish_notes(system(), club.id, {rude: True, kept: True})
    file = back_up()
    change_note(system(), rude, "可以再想想")

    assert restore(file).revoked == {"notes on moves": 1}
    assert dict(MoveNote.objects.values_list("text", "published")) == {"臭棋": False, "好牌": True}


def test_a_new_computer_takes_nothing_away(back_up, data):
    empty = back_up()
    club = ClubFactory()
    match = MatchFactory(club=club, public=True)
    publish_notes(system(), club.id, {note(match, play_two_hands(match)[0], 1, "好牌"): True})
    post_announcement(system(), match.tournament, "午饭")
    set_picture(system(), match.tournament, "logo", picture())
    Collection.objects.create(club=club.id, title="好牌", published=True)
    file = back_up()
    restore(empty)
    revocations._file().unlink()

    assert restore(file).revoked == {}


def test_a_removed_tournament_comes_back_private(back_up):
    tournament = TournamentFactory(players=0, public=True)
    file = back_up()
    remove_tournament(system(), tournament.pk)

    restore(file)

    assert list(Tournament.objects.values_list("removed", "public")) == [(False, False)]


def test_a_removed_past_event_comes_back_private_and_without_an_erased_name(back_up, club):
    event = enter(club, "1 张伟 合江 9.5\n2 李娜 泸县 -3")
    publish_past_event(system(), event, True)
    erased = standings_in(PastEvent.objects.get())[1].person
    file = back_up()
    remove_past_event(system(), event)
    erase(system(), club.id, erased)

    restore(file)

    rows = standings_in(PastEvent.objects.get(public=False, removed=False))
    assert [(row.name, row.points) for row in rows] == [("张伟", 9.5), ("匿名 Anonymous 1", -3)]


def test_a_role_that_was_given_again_is_not_taken(back_up, club):
    referee = appoint(club, "referee")
    file = back_up()
    roles.revoke_role(system(), club.id, referee.id)
    back_up()
    roles.grant_role(system(), club.id, referee.id, "organizer")

    assert restore(file).revoked == {}
    assert role(referee, club) == "referee"


def test_going_too_far_back_and_then_forward_neither_loses_nor_revives(back_up, club):
    owner, early = actor_of(club.owner), back_up()
    gone, stays = appoint(club, "organizer"), appoint(club, "organizer")
    revoked, kept = (issue_token(owner, "a", "all")[0] for _ in range(2))
    (person,) = add_members(club, 1)
    later = back_up()
    roles.revoke_role(system(), club.id, gone.id)
    revoke_token(owner, revoked.id)
    erase(system(), club.id, person)

    restore(early)
    after_that = back_up()
    for file in (after_that, later, after_that, later):
        restore(file)

    assert [role(gone, club), role(stays, club)] == [None, "organizer"]
    assert list(Token.objects.all()) == [kept]
    assert Person.objects.get(id=person).erased


def test_whoever_took_over_from_a_removed_owner_stays(back_up, club):
    file = back_up()
    successor = appoint(club, "owner")
    roles.revoke_role(system(), club.id, club.owner.id)

    restore(file)

    assert [role(club.owner, club), role(successor, club)] == [None, "owner"]
    assert Account.objects.get(id=successor.id).password == successor.password


def test_an_erased_owner_and_a_merge_that_was_undone(back_up, club):
    former, namesake = add_members(club, 2)
    with_account(club, former, club.owner)
    merge(system(), club.id, former, namesake)
    file = back_up()
    undo_merge(system(), club.id, former, namesake)
    successor = appoint(club, "owner")
    erase(system(), club.id, former)

    restore(file)

    assert dict(Person.objects.values_list("id", "erased")) == {former: True, namesake: False}
    assert not Account.objects.get(id=club.owner.id).has_usable_password()
    assert role(successor, club) == "owner"


def test_two_computers_that_take_turns(back_up, club, data, settings, tmp_path):
    """Each has its own data folder. The one database stands for whichever is in use."""
    removed, home = appoint(club, "referee"), tmp_path / "home"
    first = back_up()
    change_password(club.owner, "changed on the laptop")
    new = appoint(club, "organizer")
    second = back_up()
    restore(first)
    Account.objects.filter(id=club.owner.id).update(password="as it was at first")

    home.mkdir()
    settings.DATA = home
    record = revocations.Record()
    record.update(restored=manifest_of(first).made)
    record.save()
    roles.revoke_role(system(), club.id, removed.id)
    restore(second)

    assert [role(removed, club), role(new, club)] == [None, "organizer"]
    assert Account.objects.get(id=club.owner.id).check_password("changed on the laptop")


def test_a_backup_that_a_wrong_clock_dated_ahead_revives_nothing(back_up, club, monkeypatch):
    token, _ = issue_token(actor_of(club.owner), "a", "all")
    with monkeypatch.context() as wrong:
        ahead = timezone.now() + timedelta(days=400)
        wrong.setattr(timezone, "now", lambda: ahead)
        file = back_up()
    revoke_token(actor_of(club.owner), token.id)

    assert restore(file).revoked == {"tokens": 1}


def test_what_the_first_release_revoked_holds_though_it_kept_no_record(back_up, club, data):
    token, _ = issue_token(actor_of(club.owner), "a", "all")
    file = back_up()
    revoke_token(actor_of(club.owner), token.id)
    (data / "revocations.json").unlink()

    assert restore(file).revoked == {"tokens": 1}
