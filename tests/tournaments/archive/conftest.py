import pytest

from tests.factories import AccountFactory
from tests.tournaments.archive.archives import foreign_archive

_made = []


@pytest.fixture
def archive(db):
    """Of a private tournament that this installation has never seen."""
    if not _made:
        _made.append(foreign_archive(public=False))
    return _made[0]


@pytest.fixture
def administrator(client_of):
    return client_of(AccountFactory(is_administrator=True))
