import base64
from datetime import timedelta

import pytest
from django.utils import timezone

from clubs.access import permissions
from clubs.access.permissions import actor_of
from clubs.accounts import invitations, roles
from clubs.models import Account, Invitation
from tests.factories import PASSWORD, AccountFactory, appoint, system
from tests.web import api, submit, text_of, url


def sign_up(client, token, username="王裁判", password=PASSWORD, again=PASSWORD):
    return submit(
        client, url("invitation", token), username=username, password=password, again=again
    )


def sign_in(client, username, password=PASSWORD):
    return submit(client, url("sign_in"), username=username, password=password)


def test_the_first_link_makes_the_administrator_once(db, client_of):
    token = invitations.invite_administrator()

    assert "Create a club" in text_of(sign_up(client_of(), token))
    assert Account.objects.get().is_administrator
    assert sign_up(client_of(), token, "another").status_code == 410
    assert invitations.invite_administrator() is None


def test_a_new_start_replaces_the_first_link(db, stranger):
    old, new = invitations.invite_administrator(), invitations.invite_administrator()

    assert [stranger.get(url("invitation", each)).status_code for each in (old, new)] == [410, 200]
    assert new not in str(list(Invitation.objects.values()))


@pytest.mark.parametrize("role", ["organizer", "referee"])
def test_an_invitation_gives_its_role(club, owner, stranger, role):
    link = submit(owner, url("staff", club.id), role=role).context["link"]

    sign_up(stranger, link.split("/")[-2])

    account = Account.objects.get(username="王裁判")
    assert (permissions.role_of(actor_of(account), club.id), account.is_administrator) == (
        role,
        False,
    )


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"password": "short", "again": "short"}, "too short"),
        ({"again": "something else"}, "passwords differ"),
        ({"username": "TAKEN"}, "is taken"),
        ({"username": "Li:Ming"}, "colon"),
    ],
)
def test_a_bad_sign_up_keeps_the_link_and_the_name(club, stranger, fields, words):
    AccountFactory(username="taken")
    token = invitations.invite(actor_of(club.owner), club.id, "referee")

    response = sign_up(stranger, token, **fields)

    assert (response.status_code, words in text_of(response)) == (400, True)
    assert f'value="{fields.get("username", "王裁判")}"' in response.content.decode()
    assert invitations.find(token).role == "referee"


def test_a_link_is_not_spent_on_somebody_who_has_more(club, owner):
    token = invitations.invite(actor_of(club.owner), club.id, "referee")

    submit(owner, url("invitation", token))

    assert invitations.find(token).role == "referee"
    assert permissions.role_of(actor_of(club.owner), club.id) == "owner"


def test_a_link_dies_with_time_when_cancelled_and_with_its_senders_role(club, owner, stranger):
    organizer = appoint(club, "organizer")
    late = invitations.invite(actor_of(club.owner), club.id, "referee")
    Invitation.objects.update(expires=timezone.now() - timedelta(seconds=1))
    cancelled = invitations.invite(actor_of(club.owner), club.id, "referee")
    submit(owner, url("withdraw_invitation", club.id, invitations.find(cancelled).id))
    orphan = invitations.invite(actor_of(organizer), club.id, "referee")
    roles.revoke_role(system(), club.id, organizer.id)

    for token in (late, cancelled, orphan):
        assert stranger.get(url("invitation", token)).status_code == 410


def test_an_organizer_invites_only_referees(club, client_of):
    organizer = client_of(appoint(club, "organizer"))
    path = f"clubs/{club.id}/invitations/"

    assert api(organizer, "POST", path, {"role": "owner"}).status_code == 403
    assert api(organizer, "POST", path, {"role": "referee"}).status_code == 201
    assert submit(organizer, url("revoke_role", club.id, club.owner.id)).status_code == 403


def test_the_last_owner_stays(club, owner):
    response = submit(owner, url("revoke_role", club.id, club.owner.id))

    assert "needs an owner" in text_of(response)


def test_signing_in_changing_the_password_and_signing_out(club, stranger):
    assert club.name in text_of(sign_in(stranger, club.owner.username.upper()))
    new = "another invented one"
    submit(stranger, url("password"), old_password=PASSWORD, new_password1=new, new_password2=new)

    assert club.name not in text_of(submit(stranger, url("sign_out")))
    assert "is wrong" in text_of(sign_in(stranger, club.owner.username))
    assert club.name in text_of(sign_in(stranger, club.owner.username, new))


def test_wrong_passwords_lock_one_name_and_not_the_hall(club, client_of):
    other, name = AccountFactory(), club.owner.username
    for attempt in range(10):
        sign_in(client_of(), name.upper() if attempt % 2 else name, "wrong")

    assert sign_in(client_of(), name).status_code == 429
    assert other.username[:9] in text_of(sign_in(client_of(), other.username))


def test_the_api_takes_a_password_under_the_same_lock(club, stranger):
    def me(password):
        credentials = base64.b64encode(f"{club.owner.username}:{password}".encode()).decode()
        return api(stranger, "GET", "me/", authorization=f"Basic {credentials}")

    assert me(PASSWORD).json()["username"] == club.owner.username
    for _ in range(10):
        me("wrong")
    assert me(PASSWORD).status_code == 429
