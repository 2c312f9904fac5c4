"""What ends with a password, a membership or a role; and one account for one name."""

import pytest

from clubs.access.permissions import actor_of, role_of
from clubs.accounts import invitations
from clubs.models import Account, Profile
from clubs.tokens.commands import issue_token
from tests.factories import PASSWORD, AccountFactory, appoint
from tests.web import api, submit, text_of, url

NEW = "another invented password"


@pytest.fixture
def official(club, enrol):
    """A member who holds this role: their account, and their id."""

    def make(role):
        account, person = appoint(club, role), enrol("赵文", phone="13800000001")
        Profile.objects.filter(person=person).update(account=account)
        return account, person

    return make


def test_a_new_password_ends_tokens_and_invitations_for_officials(club, owner, stranger, enrol):
    actor = actor_of(club.owner)
    bearer = f"Bearer {issue_token(actor, 'board', 'all')[1]}"
    staff = url("invitation", invitations.invite(actor, club.id, "organizer"))
    member = url("invitation", invitations.invite_member(actor, club.id, enrol("钱七")))

    submit(owner, url("password"), old_password=PASSWORD, new_password1=NEW, new_password2=NEW)

    assert api(stranger, "GET", "me/", authorization=bearer).json()["code"] == "bad_token"
    assert [stranger.get(link).status_code for link in (staff, member)] == [410, 200]
    assert owner.get(url("members", club.id)).status_code == 200
    assert Account.objects.get(id=club.owner.id).check_password(NEW)


@pytest.mark.parametrize("way", ["button", "api", "date"])
def test_a_referees_role_ends_with_their_membership(way, club, owner, official, client_of):
    account, person = official("referee")
    path = f"clubs/{club.id}/members/{person}/"
    if way == "button":
        submit(owner, url("remove_member", club.id, person))
    elif way == "api":
        api(owner, "DELETE", path)
    else:
        api(owner, "PUT", path, {"name": "赵文", "left": "2099-01-01"})

    assert role_of(actor_of(account), club.id) is None
    assert client_of(account).get(url("members", club.id)).status_code == 403
    submit(owner, url("rejoin_member", club.id, person))
    assert role_of(actor_of(account), club.id) == "member"


def test_only_an_owner_can_keep_the_role(club, owner, official, client_of):
    account, person = official("referee")
    address = url("remove_member", club.id, person)

    organizer = client_of(appoint(club, "organizer"))
    assert submit(organizer, address, keep_role="on").status_code == 403
    submit(owner, address, keep_role="on")

    assert role_of(actor_of(account), club.id) == "referee"
    assert "No longer a member" in text_of(owner.get(url("staff", club.id)))


def test_an_organizer_cannot_unseat_another_by_taking_them_off_the_list(club, official, client_of):
    account, person = official("organizer")

    page = submit(client_of(appoint(club, "organizer")), url("remove_member", club.id, person))

    assert "only an owner can take them off the list" in text_of(page)
    assert role_of(actor_of(account), club.id) == "organizer"


def test_the_links_of_a_former_organizer_are_not_listed_and_stay_dead(
    club, owner, official, stranger
):
    account, person = official("organizer")
    link = url("invitation", invitations.invite(actor_of(account), club.id, "referee"))

    submit(owner, url("remove_member", club.id, person))

    assert owner.get(url("staff", club.id)).context["invitations"] == []
    invitations.accept(invitations.invite(actor_of(club.owner), club.id, "organizer"), account)
    assert stranger.get(link).status_code == 410


@pytest.mark.database
@pytest.mark.parametrize("name", ["admın", "ADMIN", "ａｄｍｉｎ", "STRASSE", "éLAN"])
def test_a_name_that_signs_in_as_another_is_taken(name, club, stranger):
    for taken in ("admin", "straße", "Élan"):
        AccountFactory(username=taken)
    link = url("invitation", invitations.invite(actor_of(club.owner), club.id, "member"))

    page = submit(stranger, link, username=name, password=NEW, again=NEW)

    assert "That username is taken." in text_of(page)


@pytest.mark.database
def test_two_such_accounts_of_an_older_installation_both_sign_in(client_of):
    first, second = AccountFactory(username="admin"), AccountFactory(username="admın")

    for typed, account in [("admin", first), ("Admin", first), ("admın", second)]:
        page = submit(client_of(), url("sign_in"), username=typed, password=PASSWORD)
        assert page.context["user"] == account
