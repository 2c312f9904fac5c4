"""Where the ledger and the members' list keep text: notes, cells, receipts and jobs."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial
from typing import Any
from uuid import UUID

import msgspec
from django.db import OperationalError, connection
from django.db.models import Q, QuerySet
from django.utils import timezone

from clubs.hooks import FreeText, texts_in
from clubs.models import Profile
from clubs.privacy.scrubbing import scrub_json
from frame.jsonlines import MIB
from frame.phrases import Phrase, phrase
from ledger.jobs import Progress
from ledger.models import Job, Note, Receipt, StoredEvent, Stream

VACUUM_JOB = "sweep"  # Stored in job rows.
# Nobody can write during a vacuum. A file up to this size takes about a fifth of a second.
QUICK_VACUUM = 16 * MIB
QUIET = timedelta(minutes=5)
# Nor while a checkpoint waits for those who are reading.
CHECKPOINT_WAIT_MS = 3000


def notes(
    club: UUID, people: Sequence[UUID], is_wanted: Callable[[str], bool]
) -> Iterator[FreeText]:
    """A note has no club of its own: it belongs to the event that names it."""
    events = StoredEvent.objects.filter(_of_club(club))
    naming_them = Q(*(Q(payload__contains=str(each)) for each in people), _connector=Q.OR)
    for note in [each for each in Note.objects.order_by("id") if is_wanted(each.text)]:
        if event := events.filter(payload__contains=str(note.id)).first():
            played = (
                event.stream != club and events.filter(naming_them, stream=event.stream).exists()
            )
            (found,) = texts_in(
                Note.objects.filter(id=note.id), "text", phrase("A reason or remark")
            )
            yield replace(found, is_of_their_play=played)


def cells(club: UUID, besides: Sequence[UUID]) -> Iterator[FreeText]:
    """Other people's units, and columns such as who introduced a member, or an address."""
    profiles = Profile.objects.filter(club=club).exclude(pk__in=besides).order_by("number", "pk")
    fields = ("pk", "person__name", "number", "unit", "extra")
    for person, name, number, unit, extra in profiles.values_list(*fields):
        who = f"{name} ({number})" if number else name
        for heading, text in [(None, unit), *extra.items()]:
            where = phrase("%(column)s of %(name)s", column=heading or phrase("Unit"), name=who)
            save = partial(_save_cell, person, heading)
            place = f"cell {person} {heading or ''}"
            yield FreeText(place, where, text, save, is_anothers=True, is_unit=not heading)


def _save_cell(person: UUID, heading: str | None, text: str) -> None:
    profile = Profile.objects.get(pk=person)
    if heading:
        profile.extra[heading] = text
    else:
        profile.unit = text
    profile.save(update_fields=["unit", "extra"])


def scrub_receipts(club: UUID, scrub: Callable[[str], str]) -> None:
    receipts = Receipt.objects.filter(_of_club(club))
    for stream, key, text in receipts.values_list("stream", "key", "answer"):
        if scrub(text) != text:
            answer = msgspec.json.encode(scrub_json(msgspec.json.decode(text), scrub))
            Receipt.objects.filter(stream=stream, key=key).update(answer=answer.decode())


def scrub_jobs(club: UUID, scrub: Callable[[str], str]) -> None:
    for job in Job.objects.filter(_of_club(club)):
        arguments, result = scrub_json([job.arguments, job.result], scrub)
        if (arguments, result) != (job.arguments, job.result):
            Job.objects.filter(id=job.id).update(arguments=arguments, result=result)


def vacuum(progress: Progress) -> dict[str, Any]:
    """A job. SQLite leaves old copies of rows in its pages and its log until it rewrites them."""
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute("VACUUM")
        if not _empty_log():
            # As after any outage of the database, the job is run again once its lease is over.
            raise OperationalError("a reader kept the write-ahead log from being emptied")
    return {}


def _empty_log() -> bool:
    with connection.cursor() as cursor:
        (usual_wait,) = cursor.execute("PRAGMA busy_timeout").fetchone()
        cursor.execute(f"PRAGMA busy_timeout={CHECKPOINT_WAIT_MS}")
        try:
            is_busy, *_pages = cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        finally:
            cursor.execute(f"PRAGMA busy_timeout={usual_wait}")
    return not is_busy


def vacuum_put_off() -> Phrase | None:
    """A large file is rewritten only when no table is recording."""
    if connection.vendor != "sqlite":
        return None
    with connection.cursor() as cursor:
        cursor.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
        (size,) = cursor.fetchone()
        cursor.execute("SELECT time FROM ledger_event ORDER BY rowid DESC LIMIT 1")
        times = [datetime.fromisoformat(time) for (time,) in cursor.fetchall()]
    if size > QUICK_VACUUM and any(abs(timezone.now() - time) < QUIET for time in times):
        return phrase("Waiting until nothing has been recorded for five minutes.")
    return None


def _of_club(club: UUID) -> Q:
    return Q(stream=club) | Q(stream__in=_streams_opened_for(club))


def _streams_opened_for(club: UUID) -> QuerySet[StoredEvent, Any]:
    """A stream's first event names its club. So this finds cancelled matches too."""
    first = StoredEvent.objects.filter(stream__in=Stream.objects.values("id"), seq=1)
    return first.filter(payload__contains=str(club)).values("stream")
