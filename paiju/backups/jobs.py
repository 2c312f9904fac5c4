"""Backups into the data folder: as a job, and before an upgrade."""

from collections.abc import Callable
from typing import Any

from django.core.management import call_command

from clubs.models import Account
from frame.phrases import Phrase, phrase, to_json
from frame.refusals import Refused
from ledger import jobs
from ledger.jobs import Progress
from ledger.models import Stream
from ledger.progress import quietly
from paiju.backups import folder, saving, tables, usb_copy
from paiju.backups.folder import Reason
from paiju.operations import migrating

JOB = "backup"

Notify = Callable[[Phrase], None]


def holds_data() -> bool:
    return Stream.objects.exists() or Account.objects.exists()


def make_backup(reason: Reason, progress: Progress = quietly) -> Phrase:
    path = folder.new_path(reason)
    manifest = saving.back_up(path, progress)
    folder.prune(path)
    return saving.summary(path, manifest)


def run_job(progress: Progress) -> dict[str, Any]:
    messages = [make_backup(Reason.ASKED, progress)]
    try:
        usb_copy.copy_newest()
    except Refused as refusal:
        messages.append(not_copied(refusal))
    return {"told": [to_json(line) for line in messages]}


@migrating.one_at_a_time()
def upgrade(notify: Notify) -> None:
    """Migrate. An earlier release's database is backed up before, and rebuilt afterwards."""
    applied = tables.applied_migrations()
    saving.require_known(applied)
    is_upgrade = bool(applied) and set(applied) != tables.known_migrations()
    if is_upgrade:
        try:
            notify(make_backup(Reason.UPGRADE))
        except Refused as refusal:
            notify(not_made(refusal))
    call_command("migrate", verbosity=0, interactive=False)
    if is_upgrade and Stream.objects.exists():
        # A new release may derive what the last one did not.
        jobs.enqueue("rebuild")


def not_made(refusal: Refused) -> Phrase:
    return phrase("No backup could be made. %(why)s", why=refusal.cause)


def not_copied(refusal: Refused) -> Phrase:
    return phrase("The newest backup is only on this computer. %(why)s", why=refusal.cause)
