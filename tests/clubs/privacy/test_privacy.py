import pytest

from clubs import queries
from clubs.access import permissions
from clubs.access.permissions import actor_of
from clubs.accounts import invitations
from clubs.models import Account
from tests.factories import PASSWORD, ClubFactory, MatchFactory, appoint, record, system
from tests.walking import addresses, text_in
from tests.web import api, submit, text_of, url
from tournaments.entries import sign_ups

PRIVATE = {"phone": "13800000001", "birth_year": 1937, "extra": {"住址": "南门外"}}


def test_a_members_link_makes_an_account_that_is_theirs(club, owner, stranger, enrol):
    person = enrol("赵甲", **PRIVATE)
    link = submit(owner, url("invite_member", club.id, person)).context["link"]
    assert "This link is for 赵甲" in text_of(stranger.get(link))

    page = submit(stranger, link, username="老赵", password=PASSWORD, again=PASSWORD)

    assert permissions.person_of(actor_of(Account.objects.get(username="老赵")), club.id) == person
    assert "My details" in text_of(page)
    assert "Member · 赵甲" in text_of(stranger.get("/"))
    assert "13800000001" in text_of(stranger.get(url("member", club.id, person)))
    assert "already has an account" in text_of(submit(owner, url("invite_member", club.id, person)))


def test_a_link_dies_with_a_newer_one_or_when_the_member_leaves(club, owner, stranger, enrol):
    one = f"clubs/{club.id}/members/{enrol('赵甲')}/"
    old, new = (api(owner, "POST", f"{one}account/").json()["link"] for _ in range(2))
    assert [stranger.get(link).status_code for link in (old, new)] == [410, 200]

    api(owner, "DELETE", one)

    assert stranger.get(new).status_code == 410


def test_an_account_is_one_member_of_a_club(club, client_of, enrol, account_for):
    client = client_of(account_for(enrol("赵甲")))
    token = invitations.invite_member(actor_of(club.owner), club.id, enrol("钱乙"))

    assert "already another member's" in text_of(submit(client, url("invitation", token)))


def test_a_member_reads_results_but_nothing_private(club, match, client_of, enrol, account_for):
    other = enrol("钱乙", **PRIVATE)
    record(match, {"type": "result", "deltas": [0, 0, 0, 0]}, {"type": "deal", "dealer": 0})
    client = client_of(account_for(enrol("赵甲")))
    everywhere = addresses(
        club_id=club.id,
        person_id=other,
        tournament_id=match.tournament,
        match_id=match.stream,
        kind="xlsx",
    )

    read = {address: text_in(client.get(address)) for address in everywhere}

    assert "选手01" in read[url("match", match.stream)]
    assert "钱乙" in read[url("members", club.id)]
    assert [a for a, text in read.items() if "13800000001" in text or "南门外" in text] == []
    assert "birth_year" not in read[f"/api/v1/clubs/{club.id}/members/"]
    assert '"deal"' not in api(client, "GET", f"matches/{match.stream}/record/").getvalue().decode()
    assert client.get(url("pad", match.stream)).status_code == 403


def test_a_member_changes_nothing(club, match, client_of, enrol, account_for):
    client = client_of(account_for(enrol("赵甲")))
    ids = {"tournament_id": match.tournament, "match_id": match.stream}
    everywhere = addresses(club_id=club.id, person_id=match.people[0], **ids)
    pages = [a for a in everywhere if a.startswith(("/clubs/", "/tournaments/", "/matches/"))]

    answers = {a: client.post(a, {"key": "k"}).status_code for a in pages if "new" not in a}

    assert {a: status for a, status in answers.items() if status < 400} == {}


@pytest.mark.parametrize("query", ["sort=birth_year", "sort=extra:住址", "show=doubles"])
def test_a_member_cannot_sort_by_what_is_private(club, client_of, enrol, account_for, query):
    client = client_of(account_for(enrol("赵甲", **PRIVATE)))

    assert client.get(f"{url('members', club.id)}?{query}").status_code == 403
    assert client.get(url("members", club.id), {"q": "13800000001"}).context["rows"] == []


def test_a_referee_reads_details_but_cannot_change_them(club, referee, enrol):
    address = url("member", club.id, enrol("赵甲", **PRIVATE))

    assert "南门外" in text_of(referee.get(address))
    assert submit(referee, address, name="钱乙").status_code == 403


def test_the_role_goes_and_comes_with_the_membership(club, owner, enrol, account_for):
    person = enrol("赵甲")
    actor = actor_of(account_for(person))
    roles = []
    for step in ("remove_member", "rejoin_member", "unlink_account"):
        submit(owner, url(step, club.id, person))
        roles.append(permissions.role_of(actor, club.id))

    assert (roles, permissions.person_of(actor, club.id)) == ([None, "member", None], None)


def test_staff_who_play_keep_their_role_and_stay_members_without_it(
    club, owner, enrol, account_for
):
    account = account_for(enrol("赵甲"), account=appoint(club, "referee"))
    assert permissions.role_of(actor_of(account), club.id) == "referee"

    submit(owner, url("revoke_role", club.id, account.id))

    assert permissions.role_of(actor_of(account), club.id) == "member"


def test_only_the_player_or_an_organizer_opens_their_page(
    club, owner, client_of, enrol, account_for
):
    own, other = enrol("赵甲"), enrol("钱乙")
    client = client_of(account_for(own))

    submit(client, url("set_public", club.id, own), public="on")
    assert submit(client, url("set_public", club.id, other), public="on").status_code == 403
    assert [queries.is_public(club.id, each) for each in (own, other)] == [True, False]

    api(owner, "PUT", f"clubs/{club.id}/members/{own}/public/", {"public": False})
    assert not queries.is_public(club.id, own)


def test_one_person_plays_for_two_clubs_that_share_nothing(
    club, owner, client_of, enrol, account_for
):
    second = ClubFactory()
    here, there = enrol("赵甲"), enrol("赵甲", to=second, **PRIVATE)
    account = account_for(there, of=second, account=account_for(here))
    client = client_of(account)
    assert [each.member.pk for each in client.get("/").context["clubs"]] == [here, there]

    for page in ("member", "export_member", "erase_member"):
        assert owner.get(url(page, second.id, there)).status_code == 403
        assert owner.get(url(page, club.id, there)).status_code == 404
    assert owner.get(url("merge", club.id, here, there)).status_code == 404
    assert second.name not in text_in(owner.get(url("export_member", club.id, here)))
    submit(owner, url("member", club.id, here), name="赵大")
    submit(owner, url("erase_member", club.id, here), name="赵大")

    assert [each.club for each in client.get("/").context["clubs"]] == [second]
    assert "赵甲" in text_of(client.get(url("member", second.id, there)))


def test_a_persons_id_does_not_open_their_sign_up(club, stranger):
    """Public lists of hands and archives give the id away."""
    match = MatchFactory(club=club, sign_up=True, public=True)
    sent = sign_ups.sign_up(system(), match.tournament, "赵甲", "", "")
    by_id, by_key = (url("signed_up", match.tournament, sent[name]) for name in ("id", "key"))

    assert stranger.get(by_id).status_code == 404
    sign_ups.answer_sign_ups(system(), match.tournament, [sent["id"]], True)

    assert stranger.get(by_id).status_code == 404
    assert "赵甲" in text_of(stranger.get(by_key))
