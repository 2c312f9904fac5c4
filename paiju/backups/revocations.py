"""Remembering what was taken away, so that no restore brings it back.

The record is a file in the data folder, so it outlasts a restore and a damaged database. It is
brought up to date after writes, at every backup and before every restore.
"""

import hashlib
from collections import Counter
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import msgspec
from django.conf import settings
from django.db import DatabaseError, transaction
from django.db.models import Sum
from django.utils import timezone

from frame.refusals import Refused
from ledger.models import Stream
from ledger.revocations import REVOCABLES, Revocable, Values
from paiju.backups.disks import atomic_write
from paiju.backups.locks import acquire, backups_lock

_LONG_AGO = datetime.min.replace(tzinfo=UTC)


class Known(msgspec.Struct, omit_defaults=True):
    """One key, such as an account's role in a club."""

    # The newest value, and when it was first seen.
    time: datetime
    value: Any = None
    # What the database had at the last look. After a restore, that may be an older value.
    stored: Any = None
    # The digests of the values that it had before.
    earlier: list[str] = []

    def change(self, value: Any, time: datetime) -> None:
        if value != self.value:
            self.earlier = sorted({*self.earlier, _digest(self.value)})
            self.value, self.time = value, time

    def supersedes(self, value: Any, made: datetime) -> bool:
        """A later backup from another computer may hold a value that is newer than ours."""
        return self.time > made or _digest(value) in self.earlier


class Scope(msgspec.Struct):
    # From this time on, a key that is not listed is known not to exist.
    time: datetime
    keys: dict[str, Known] = {}

    def known(self, key: str) -> Known:
        return self.keys.get(key) or Known(self.time)


class Record(msgspec.Struct):
    events: int = 0
    kinds: dict[str, dict[str, Scope]] = {}

    def update(self, restored: datetime | None = None) -> bool:
        """Take in the database, and say whether all of it could be read.

        `restored` is the time of the backup that the database has just come from.
        """
        # It may be damaged, or of another release.
        with suppress(DatabaseError):
            events = Stream.objects.aggregate(events=Sum("length", default=0))["events"]
            # Somebody put an older copy in its place: what that lacks was never revoked.
            restored = restored or (_LONG_AGO if events < self.events else None)
            self.events = events
            read = [self._take_in(name, kind, restored) for name, kind in REVOCABLES.items()]
            return all(read)
        return False

    def apply(self, made: datetime, in_backup: bool = False) -> Counter[str]:
        """Take away from the data of a backup what was revoked, and count each kind."""
        counts: Counter[str] = Counter()
        for name, kind in REVOCABLES.items():
            if in_backup and not kind.in_backups:
                continue
            scopes = self.kinds.get(name, {})
            with transaction.atomic():
                for key, values in kind.read().items():
                    if key in scopes and (newer := _newer(scopes[key], values, made, kind)):
                        counts[name] += kind.revoke(key, newer)
        return +counts

    def keys_of(self, name: str) -> frozenset[str]:
        return frozenset(key for scope in self.kinds.get(name, {}).values() for key in scope.keys)

    def save(self) -> None:
        data = msgspec.json.encode(self)
        if data != _read():
            with atomic_write(_file()) as file:
                file.write(data)

    def _take_in(self, name: str, kind: Revocable, restored: datetime | None) -> bool:
        try:
            found = kind.read()
        except (DatabaseError, ValueError):
            return False
        time = restored or timezone.now()
        for scope_key, values in found.items():
            scope = self.kinds.setdefault(name, {}).setdefault(scope_key, Scope(time))
            for key in {**scope.keys, **values}:
                known = scope.keys[key] = scope.known(key)
                if values.get(key) != known.stored:
                    known.stored = values.get(key)
                    is_news = not restored or known.time <= restored
                    if known.stored if kind.permanent else is_news:
                        known.change(known.stored, time)
                    else:
                        # A restore went back on it, and no backup made so far knows better.
                        known.time = timezone.now()
            scope.time = max(scope.time, restored or _LONG_AGO)
        return True


def load() -> Record:
    try:
        return msgspec.json.decode(_read(), type=Record)
    except msgspec.DecodeError:
        return Record()


@backups_lock()
def update() -> Record:
    record = load()
    record.update()
    record.save()
    return record


def update_before_exit() -> None:
    """Unless a backup is under way, which nobody should have to wait for."""
    with suppress(Refused):
        if lock := acquire("backups"):
            lock.close()
            update()


def _newer(scope: Scope, values: Values, made: datetime, kind: Revocable) -> Values:
    return {
        key: known.value
        for key in {**scope.keys, **values}
        if (known := scope.known(key)).value != values.get(key)
        and (known.value if kind.permanent else known.supersedes(values.get(key), made))
    }


def _digest(value: Any) -> str:
    return hashlib.sha256(msgspec.json.encode(value)).hexdigest()[:16]


def _read() -> bytes:
    return _file().read_bytes() if _file().exists() else b""


def _file() -> Path:
    return Path(settings.DATA, "revocations.json")
