"""The topics of the ledger's own tables, and of sessions."""

from django.contrib.sessions.models import Session

from ledger import models
from ledger.feed.scopes import JOBS, SESSIONS
from ledger.feed.topics import CHANGES, SITE, ignore, watch


def register_topics() -> None:
    # What a move writes. A stream's head is its version already.
    ignore(models.StoredEvent, models.Stream, models.Receipt, models.RateCounter)
    ignore(models.StagedStream)
    ignore(models.StagedStream)
    # A new note shows only once an event refers to it.
    watch(models.Note, SITE, on=CHANGES)
    watch(models.Job, JOBS, apart_from=("touched",))
    watch(Session, SESSIONS, "SELECT substr({row}.session_key, 1, 2) AS subject", on=("DELETE",))
