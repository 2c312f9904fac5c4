from uuid import UUID

import pytest

from clubs.access.permissions import actor_of
from clubs.accounts import invitations
from clubs.members import commands
from tests.factories import AccountFactory, accepted


@pytest.fixture
def enrol(club):
    """Add one invented member, and give their id."""

    def add(name, to=club, **details):
        return UUID(
            accepted(commands.save_members, to.id, [{"name": name, **details}])["people"][0]
        )

    return add


@pytest.fixture
def account_for(club):
    """Follow a member's invitation, with a new account unless one is given."""

    def link(person, of=club, account=None):
        account = account or AccountFactory()
        invitations.accept(invitations.invite_member(actor_of(of.owner), of.id, person), account)
        return account

    return link
