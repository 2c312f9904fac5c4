import pytest

from tests.gameplay.friends.rooms import member_account


@pytest.fixture
def host_account(club):
    return member_account(club, "张伟")


@pytest.fixture
def host(host_account, client_of):
    return client_of(host_account)


@pytest.fixture
def member(club, client_of):
    return client_of(member_account(club, "李娜"))
