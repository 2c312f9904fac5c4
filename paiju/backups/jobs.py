"""Backups into the data folder, and the job that makes one on request."""

from collections.abc import Callable
from typing import Any

from clubs.models import Account
from frame.phrases import Phrase, phrase, to_json
from frame.refusals import Refused
from ledger.jobs import Progress
from ledger.models import Stream
from ledger.progress import quietly
from paiju.backups import folder, saving, usb_copy
from paiju.backups.folder import Reason
from paiju.backups.locks import backups_lock

JOB = "backup"

Notify = Callable[[Phrase], None]


def holds_data() -> bool:
    return Stream.objects.exists() or Account.objects.exists()


@backups_lock()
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


def not_made(refusal: Refused) -> Phrase:
    return phrase("No backup could be made. %(why)s", why=refusal.cause)


def not_copied(refusal: Refused) -> Phrase:
    return phrase("The newest backup is only on this computer. %(why)s", why=refusal.cause)
