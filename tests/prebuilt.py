"""Databases that are built once, and copied for each test that needs one."""

import hashlib
import shutil
from importlib.metadata import version

from django.core.files import locks

from paiju.config.paths import DATABASE_FILE, PACKAGES
from paiju.demo.club import ensure_demo
from tests.services import ROOT, Installation


def migrated_database(folder):
    """An empty database, which serves until something that shapes it changes."""
    return _built_once(folder / _schema_digest(), lambda new: new.manage("migrate"))


def demo_database(folder):
    """The demo depends on all the code and on the date, so `folder` must last for one run only."""
    return _built_once(folder / "demo", lambda new: new.fill(ensure_demo))


def _schema_digest():
    digest = hashlib.sha256(f"{version('django')} {version('django-axes')}".encode())
    files = [ROOT / "paiju/settings.py", ROOT / "paiju/config/databases.py"]
    files += [ROOT / "ledger/apps.py", ROOT / "ledger/immutability.py"]
    files += [ROOT / "ledger/feed/triggers.py", ROOT / "ledger/feed/watches.py"]
    for package in PACKAGES:
        files += sorted((ROOT / package).glob("**/topics.py"))
        files += sorted((ROOT / package).glob("**/migrations/*.py"))
    for file in files:
        digest.update(file.relative_to(ROOT).as_posix().encode() + file.read_bytes())
    return digest.hexdigest()[:16]


def _built_once(folder, build):
    """Of several processes that ask together, one builds and the others wait."""
    folder.mkdir(parents=True, exist_ok=True)
    database, draft = folder / DATABASE_FILE, folder / "draft"
    with (folder / "lock").open("wb") as lock:
        locks.lock(lock, locks.LOCK_EX)
        if not database.exists():
            shutil.rmtree(draft, ignore_errors=True)
            draft.mkdir()
            installation = Installation(draft)
            build(installation)
            (installation.data / DATABASE_FILE).rename(database)
            shutil.rmtree(draft)
    return database
