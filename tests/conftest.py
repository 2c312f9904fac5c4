import gc
import io
import itertools
import os
import shutil
from types import SimpleNamespace

import hypothesis
import pytest
from django.conf import settings
from django.test import Client

from ledger.feed.caching import clear_caches
from paiju.cli.main import main
from tests import markers, prebuilt, services
from tests.factories import AccountFactory, ClubFactory, MatchFactory, appoint
from tests.gameplay.online.tables import Clock
from tests.tampering import drop_triggers

hypothesis.settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=40,
    # Explaining a failure traces every line, which can take minutes.
    phases=set(hypothesis.Phase) - {hypothesis.Phase.explain},
)
hypothesis.settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--screenshots", metavar="DIR", help="keep the browser tests' screenshots")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    markers.add_to(items)


def pytest_collection_finish():
    # What is loaded by now stays, so the garbage collector need not search it again and again.
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(scope="session")
def run_folder(tmp_path_factory, worker_id):
    """A temporary folder that all the workers of this run share."""
    own = tmp_path_factory.getbasetemp()
    return own if worker_id == "master" else own.parent


@pytest.fixture(scope="session")
def migrated_database(pytestconfig, run_folder):
    cache = getattr(pytestconfig, "cache", None)
    return prebuilt.migrated_database(cache.mkdir("migrated") if cache else run_folder)


@pytest.fixture(scope="session")
def demo_database(run_folder):
    return prebuilt.demo_database(run_folder)


@pytest.fixture(scope="session")
def postgres():
    with services.postgres_server() as server:
        yield server


@pytest.fixture(scope="session")
def django_db_modify_db_settings(request):
    database = settings.DATABASES["default"]
    if os.environ.get("PAIJU_TEST_POSTGRES"):
        database["PORT"] = request.getfixturevalue("postgres").port
    else:
        shutil.copy(request.getfixturevalue("migrated_database"), database["TEST"]["NAME"])


@pytest.fixture(scope="session")
def django_db_keepdb():
    """Django is to use the copy as it finds it. It goes when the data folder does."""
    return True


@pytest.fixture(autouse=True)
def empty_caches():
    """Or a page that names no club would come from an earlier test, with no context."""
    clear_caches()


@pytest.fixture
def committing_db(transactional_db):
    """For tests that really commit. The flush after one must be let past the triggers."""
    yield
    drop_triggers()


@pytest.fixture
def installation(tmp_path):
    """With no data folder yet."""
    return services.Installation(tmp_path)


@pytest.fixture
def migrated(installation, migrated_database):
    """An installation whose database is set up, and empty."""
    return installation.with_database(migrated_database)


@pytest.fixture
def demo(installation, demo_database):
    """An installation that holds the demo."""
    return installation.with_database(demo_database)


@pytest.fixture
def club(db):
    return ClubFactory()


@pytest.fixture
def match(club):
    """An empty four-seat Da'er match of a private tournament in `club`."""
    return MatchFactory(club=club)


@pytest.fixture
def table_clock(db, monkeypatch):
    """Online tables go by it, and their secrets are the same in every run."""
    drawn = (f"{number:064x}" for number in itertools.count(1))
    monkeypatch.setattr("gameplay.online.storage._new_secret", lambda: next(drawn))
    return Clock(monkeypatch)


@pytest.fixture
def client_of(db):
    """An English-reading browser, signed in as the account, or as nobody."""

    def signed_in(account=None, language="en"):
        client = Client(headers={"accept-language": language})
        if account:
            client.force_login(account, "django.contrib.auth.backends.ModelBackend")
        return client

    return signed_in


@pytest.fixture
def owner(club, client_of):
    return client_of(club.owner)


@pytest.fixture
def referee(club, client_of):
    return client_of(appoint(club, "referee"))


@pytest.fixture
def stranger(client_of):
    return client_of()


@pytest.fixture
def outsider(client_of):
    """Another club's owner, who is an administrator too."""
    return client_of(ClubFactory(owner=AccountFactory(is_administrator=True)).owner)


@pytest.fixture
def paiju(monkeypatch, capsys):
    """The `paiju` command in this process, for those that need no database."""

    def run(*arguments, stdin=""):
        data = stdin.encode() if isinstance(stdin, str) else stdin
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(data))))
        monkeypatch.setenv("PAIJU_LANG", "en")
        monkeypatch.setenv("PAIJU_DEBUG", "1")
        try:
            status = main([*map(str, arguments)])
        except SystemExit as stop:
            status = stop.code
        finally:
            gc.enable()
        out, err = capsys.readouterr()
        return SimpleNamespace(status=status, out=out, err=err)

    return run
