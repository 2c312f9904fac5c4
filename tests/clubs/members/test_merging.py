from datetime import date

import pytest

from clubs import queries
from clubs.access import permissions
from clubs.access.permissions import actor_of
from clubs.aliases import aliases_of
from clubs.members import commands
from clubs.models import Profile
from gameplay.club_tables.commands import start_table
from ledger.rebuilding import rebuild
from tests.clubs.rosters.importing import imported
from tests.factories import TournamentFactory, derived_rows, draw, state, system
from tests.web import api, submit, text_of, url
from tournaments.entries import commands as entries
from tournaments.entries import withdrawals


def numbers(club):
    return [each.number for each in queries.members_of(club.id)]


def profiles():
    return list(Profile.objects.order_by("number").values())


def test_situation_20_namesakes_stay_apart_and_a_merge_can_be_undone(club, owner, enrol):
    imported(owner, url("import_members", club.id), text="张伟\n张伟")
    first, second = (each.pk for each in queries.members_of(club.id))
    again = enrol("张玮", phone="13800000001", joined=date(2019, 1, 1), extra={"住址": "南门"})
    start_table(system(), club.id, "daer", [first, second])
    start_table(system(), club.id, "daer", [again, second])
    before = profiles()

    refused = submit(owner, url("merge", club.id, first, second))
    assert (refused.status_code, "they are two people" in text_of(refused)) == (400, True)
    assert queries.names_of([first, second]) == ["张伟(1)", "张伟(2)"]

    preview = owner.get(url("merge", club.id, first, again))
    assert (preview.context["shown"][2].phone, profiles()) == ("13800000001", before)

    submit(owner, url("merge", club.id, first, again))
    data = owner.get(url("export_member", club.id, first)).json()
    assert (numbers(club), aliases_of(club.id)) == (["1", "2"], {again: first})
    assert (data["details"]["extra"], len(data["matches"])) == ({"住址": "南门"}, 2)

    submit(owner, url("undo_merge", club.id, first, again))
    assert (numbers(club), aliases_of(club.id), profiles()) == (["1", "2", "3"], {}, before)


def test_possible_doubles_are_listed_and_offered(club, owner, enrol):
    kept = enrol("张伟", phone="13800000001")
    others = [enrol("张 伟"), enrol("章伟", phone="138 0000 0001"), enrol("李四")]

    doubles = owner.get(url("members", club.id), {"show": "doubles"}).context["rows"]
    offered = owner.get(url("find_duplicate", club.id, kept)).context["candidates"]
    found = owner.get(url("find_duplicate", club.id, kept), {"q": "ls"}).context["candidates"]

    assert {each.pk for each, _ in doubles} == {kept, *others[:2]}
    assert ([each.pk for each in offered], [each.pk for each in found]) == (others[:2], others[2:])


def test_undoing_keeps_later_changes_and_finds_a_free_number(club, owner, enrol):
    kept, duplicate = enrol("赵甲"), enrol("赵甲", phone="13800000001", extra={"住址": "南门"})
    submit(owner, url("merge", club.id, kept, duplicate))
    commands.change_details(system(), club.id, kept, {"phone": "13900000002", "number": "2"})
    submit(owner, url("member_columns", club.id), column="住址", heading="地址")

    submit(owner, url("undo_merge", club.id, kept, duplicate))

    assert [(each.number, each.phone, each.extra) for each in queries.members_of(club.id)] == [
        ("2", "13900000002", {}),
        ("3", "13800000001", {"地址": "南门"}),
    ]


def test_a_former_member_who_was_entered_anew_gets_their_old_entry_back(
    club, owner, enrol, account_for
):
    old, new = enrol("赵甲", left=date(2020, 1, 1)), enrol("赵甲")
    actor, path = actor_of(account_for(new)), f"clubs/{club.id}/members/{old}/merge/{new}/"
    before = profiles()

    assert api(owner, "GET", path).json()["left"] is None
    api(owner, "POST", path)
    assert (numbers(club), permissions.person_of(actor, club.id)) == (["1"], old)

    api(owner, "DELETE", path)
    assert (numbers(club), permissions.person_of(actor, club.id), profiles()) == (
        ["2"],
        new,
        before,
    )
    assert permissions.role_of(actor, club.id) == "member"


def test_merges_chain_survive_a_rebuild_and_are_undone_from_the_last(club, owner, enrol):
    first, second, third = (enrol("赵甲") for _ in range(3))
    submit(owner, url("merge", club.id, second, third))
    submit(owner, url("merge", club.id, first, second))
    before = derived_rows()

    rebuild(lambda done, total: None)

    assert (derived_rows(), aliases_of(club.id)) == (before, {second: first, third: first})
    assert (
        api(owner, "DELETE", f"clubs/{club.id}/members/{second}/merge/{third}/").status_code == 400
    )
    assert submit(owner, url("merge", club.id, third, first)).status_code == 404


def test_a_guest_is_merged_into_the_member_who_is_then_entered_already(club, owner, enrol):
    member, tournament = enrol("赵甲"), TournamentFactory(club=club, players=0)
    entries.enter_guests(system(), tournament.stream, [("赵甲", "")], namesakes=True)
    guest = state(tournament).entrants[1].person

    assert "Keep the member" in text_of(submit(owner, url("merge", club.id, guest, member)))
    submit(owner, url("merge", club.id, member, guest))

    assert entries.enter_members(system(), tournament.stream, [member])["entries"] == []
    submit(owner, url("undo_merge", club.id, member, guest))
    assert (aliases_of(club.id), numbers(club)) == ({}, ["1"])


@pytest.mark.parametrize("played", [False, True])
def test_two_players_of_one_tournament_merge_only_if_one_withdrew_unplayed(club, owner, played):
    tournament = TournamentFactory(club=club, players=8)
    pair = [match.people[0] for match in draw(tournament)] if played else None
    entrants = {each.person: each.number for each in state(tournament).entrants.values()}
    kept, duplicate = pair or list(entrants)[:2]
    assert "Both are players" in text_of(owner.get(url("merge", club.id, kept, duplicate)))

    withdrawals.withdraw_player(system(), tournament.stream, entrants[duplicate], "keep")
    submit(owner, url("merge", club.id, kept, duplicate))

    assert aliases_of(club.id) == ({} if played else {duplicate: kept})


def test_two_accounts_or_one_entry_are_not_merged(club, owner, enrol, account_for):
    first, second = enrol("赵甲"), enrol("赵甲")
    account_for(first), account_for(second)

    assert "Unlink one" in text_of(submit(owner, url("merge", club.id, first, second)))
    assert "two different" in text_of(submit(owner, url("merge", club.id, first, first)))
    assert aliases_of(club.id) == {}
