"""Removing an erased person's name from notes, receipts, jobs and other members' details."""

from typing import Any
from uuid import UUID

import msgspec
from django.db import connection
from django.db.models import Q, QuerySet

from clubs.hooks import Erasure
from clubs.models import Profile
from clubs.privacy.scrubbing import scrub_json
from ledger.jobs import Progress
from ledger.models import Job, Note, Receipt, StoredEvent, Stream

VACUUM_JOB = "sweep"  # Stored in job rows.


def scrub_notes(erasure: Erasure) -> None:
    """A note has no club of its own: it belongs to the event that names it."""
    events = StoredEvent.objects.filter(_of_club(erasure.club))
    for note in Note.objects.all():
        text = erasure.scrub(note.text)
        if text != note.text and events.filter(payload__contains=str(note.id)).exists():
            Note.objects.filter(id=note.id).update(text=text)


def scrub_receipts(erasure: Erasure) -> None:
    receipts = Receipt.objects.filter(_of_club(erasure.club))
    for stream, key, text in receipts.values_list("stream", "key", "answer"):
        if erasure.scrub(text) != text:
            answer = msgspec.json.encode(scrub_json(msgspec.json.decode(text), erasure.scrub))
            Receipt.objects.filter(stream=stream, key=key).update(answer=answer.decode())


def scrub_jobs(erasure: Erasure) -> None:
    for job in Job.objects.filter(_of_club(erasure.club)):
        arguments, result = scrub_json([job.arguments, job.result], erasure.scrub)
        if (arguments, result) != (job.arguments, job.result):
            Job.objects.filter(id=job.id).update(arguments=arguments, result=result)


def scrub_profiles(erasure: Erasure) -> None:
    """Such as a column for who introduced a member, or whom to call."""
    profiles = Profile.objects.filter(club=erasure.club)
    erasure.scrub_rows(profiles, "unit")
    for person, extra in profiles.values_list("pk", "extra"):
        if (scrubbed := scrub_json(extra, erasure.scrub)) != extra:
            profiles.filter(pk=person).update(extra=scrubbed)


ERASERS = (scrub_notes, scrub_receipts, scrub_jobs, scrub_profiles)


def vacuum(progress: Progress) -> dict[str, Any]:
    """A job. SQLite leaves old copies of rows in its pages and its log until it rewrites them."""
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute("VACUUM")
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    return {}


def _of_club(club: UUID) -> Q:
    return Q(stream=club) | Q(stream__in=_streams_opened_for(club))


def _streams_opened_for(club: UUID) -> QuerySet[StoredEvent, Any]:
    """A stream's first event names its club. So this finds cancelled matches too."""
    first = StoredEvent.objects.filter(stream__in=Stream.objects.values("id"), seq=1)
    return first.filter(payload__contains=str(club)).values("stream")
