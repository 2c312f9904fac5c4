import pytest
from django.test import override_settings

from paiju.backups import folder, jobs
from tests.paiju.access.scene import Scene, undone
from tests.paiju.access.visitors import Site


@pytest.fixture(scope="module")
def built_site(django_db_setup, django_db_blocker, tmp_path_factory):
    with django_db_blocker.unblock(), override_settings(DATA=tmp_path_factory.mktemp("data")):
        jobs.make_backup(folder.Reason.ASKED)
        with undone():
            yield Site(Scene(backup=folder.newest().path.stem))


@pytest.fixture
def site(built_site, db):
    """Built once for a file of tests. What each test changes is undone."""
    return built_site
