"""Setting the database up for this release."""

from django.conf import settings
from django.core.management import call_command

from frame.phrases import phrase
from frame.refusals import Refused
from ledger import jobs
from ledger.models import Stream
from paiju.backups import damage, folder, saving, tables
from paiju.backups.jobs import Notify, make_backup
from paiju.backups.locks import backups_lock
from paiju.config import paths
from paiju.operations import migrating


@backups_lock()
def upgrade(notify: Notify) -> None:
    """Migrate. An earlier release's database is backed up before, and rebuilt afterwards."""
    if damage.is_damaged():
        raise damage.refusal()
    with migrating.one_at_a_time():
        applied = tables.applied_migrations()
        saving.require_known(applied)
        is_upgrade = bool(applied) and not tables.known_migrations().issubset(applied)
        if is_upgrade:
            _back_up_first(notify)
        call_command("migrate", verbosity=0, interactive=False)
    paths.make_private(settings.DATA)
    if is_upgrade and Stream.objects.exists():
        # A new release may derive what the last one did not.
        jobs.enqueue("rebuild")


def _back_up_first(notify: Notify) -> None:
    try:
        notify(make_backup(folder.Reason.UPGRADE))
    except Refused as refusal:
        cause = phrase(
            "No backup could be made, so the database was not upgraded. %(why)s", why=refusal.cause
        )
        raise Refused(refusal.code, cause) from None
