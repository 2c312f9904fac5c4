import pytest

from tests.factories import AccountFactory


@pytest.fixture
def data(committing_db, settings, tmp_path):
    """A data folder of the test's own. A backup reads only what is committed."""
    settings.DATA = tmp_path / "data"
    settings.DATA.mkdir()
    return settings.DATA


@pytest.fixture
def administrator(data, client_of):
    return client_of(AccountFactory(username="admin", is_administrator=True))
