"""The backups in a folder: their names, and which of them are kept."""

import re
from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.utils import timezone

from frame.phrases import Phrase, phrase
from paiju.backups.disks import explain_write_errors
from paiju.backups.format import SUFFIX


class Reason(StrEnum):
    ASKED = "asked"
    DAILY = "daily"
    ROUND = "round"
    PLAY = "play"
    UPGRADE = "before-upgrade"
    RESTORE = "before-restore"


_LABELS = {
    Reason.ASKED: phrase("On request"),
    Reason.DAILY: phrase("Daily"),
    Reason.ROUND: phrase("Between rounds"),
    Reason.PLAY: phrase("After a change"),
    Reason.UPGRADE: phrase("Before an upgrade"),
    Reason.RESTORE: phrase("Before a restore"),
}
# How many of the newest are kept. One from before a restore may hold what no other does: all are.
_MOST_KEPT = {Reason.ASKED: 20, Reason.ROUND: 20, Reason.PLAY: 3, Reason.UPGRADE: 5}
DAYS_KEPT = 14
MONTHS_KEPT = 12

_TIME = "%Y-%m-%d-%H%M%S"
_NAME = re.compile(rf"paiju-([\d-]{{17}})-([a-z-]+){re.escape(SUFFIX)}")


class StoredBackup(NamedTuple):
    made: datetime
    reason: Reason
    path: Path
    size: int

    @property
    def label(self) -> Phrase:
        return _LABELS[self.reason]


def local_folder() -> Path:
    return Path(settings.DATA, "backups")


def new_path(reason: Reason, folder: Path | None = None) -> Path:
    if folder is None:
        folder = local_folder()
        with explain_write_errors(folder):
            folder.mkdir(mode=0o700, exist_ok=True)
    made = timezone.localtime().replace(microsecond=0)
    taken = {backup.made for backup in backups_in(folder)}
    while made in taken:
        made += timedelta(seconds=1)
    return folder / f"paiju-{made:{_TIME}}-{reason}{SUFFIX}"


def backups_in(folder: Path | None = None) -> list[StoredBackup]:
    """The newest first. A file under any other name is somebody's own, and is left alone."""
    found = []
    for path in (folder or local_folder()).glob(f"*{SUFFIX}"):
        if named := _NAME.fullmatch(path.name):
            with suppress(ValueError, OSError):
                made = datetime.strptime(named[1], _TIME).replace(
                    tzinfo=timezone.get_current_timezone()
                )
                found.append(StoredBackup(made, Reason(named[2]), path, path.stat().st_size))
    return sorted(found, reverse=True)


def newest() -> StoredBackup | None:
    """Passing over any that a wrong clock once dated ahead."""
    limit = timezone.now() + timedelta(minutes=1)
    return next((backup for backup in backups_in() if backup.made < limit), None)


def prune(latest: Path) -> None:
    """Delete old backups beside `latest`: by count, not age, so a wrong clock loses nothing."""
    backups = backups_in(latest.parent)
    kept = {
        *_last_of_each(backups, lambda made: made.date())[:DAYS_KEPT],
        *_last_of_each(backups, lambda made: (made.year, made.month))[:MONTHS_KEPT],
        *(backup for backup in backups if backup.reason is Reason.RESTORE),
    }
    for reason, count in _MOST_KEPT.items():
        kept.update([backup for backup in backups if backup.reason is reason][:count])
    for backup in backups:
        if backup not in kept and backup.path != latest:
            # On Windows a file that is being downloaded can't go. The next pruning takes it.
            with suppress(OSError):
                backup.path.unlink()


def _last_of_each(
    backups: Sequence[StoredBackup], period: Callable[[datetime], Hashable]
) -> list[StoredBackup]:
    last: dict[Hashable, StoredBackup] = {}
    for backup in backups:
        last.setdefault(period(backup.made), backup)
    return list(last.values())
