import uuid

from django.db import models


class StoredEvent(models.Model):
    """The database refuses to change or delete one: see `immutability`."""

    pk = models.CompositePrimaryKey("stream", "seq")
    stream = models.UUIDField()
    seq = models.PositiveIntegerField()
    type = models.CharField(max_length=64)
    version = models.PositiveSmallIntegerField()
    # Text, not JSON or a date: these are the very characters that were hashed.
    payload = models.TextField()
    actor = models.CharField(max_length=64)
    time = models.CharField(max_length=27)
    key = models.CharField(max_length=128)
    hash = models.CharField(max_length=64)

    class Meta:
        db_table = "ledger_event"


class Stream(models.Model):
    """A stream's length and last hash, so that missing events at its end are noticed."""

    id = models.UUIDField(primary_key=True)
    length = models.PositiveIntegerField()
    head = models.CharField(max_length=64)

    @classmethod
    def lengths_of(cls, ids: list[uuid.UUID]) -> dict[uuid.UUID, int]:
        """For a list, in one query."""
        return dict.fromkeys(ids, 0) | dict(
            cls.objects.filter(id__in=ids).values_list("id", "length")
        )


class StagedStream(models.Model):
    """The end of a stream that an unfinished import has stored. It has no `Stream` row yet.

    Nothing shows such a stream, and verifying and rebuilding pass over it.
    """

    id = models.UUIDField(primary_key=True)
    length = models.PositiveIntegerField()
    head = models.CharField(max_length=64)


class Receipt(models.Model):
    """The first answer to an idempotency key. Not in the chain, since a request may hold names."""

    pk = models.CompositePrimaryKey("stream", "key")
    stream = models.UUIDField()
    key = models.CharField(max_length=128)
    request = models.CharField(max_length=64)
    answer = models.TextField()


class Note(models.Model):
    """Free text that an event refers to by id, so that it can be erased."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    text = models.TextField()


class RateCounter(models.Model):
    """How much of a rate limit one caller has used in one period."""

    key = models.CharField(primary_key=True, max_length=64)
    used = models.PositiveIntegerField(default=0)
    ends = models.DateTimeField(db_index=True)

    class Meta:
        db_table = "ledger_usage"


class Derived(models.Model):
    """A row that a projector wrote from one stream, and that a rebuild writes again."""

    stream = models.UUIDField(db_index=True)

    class Meta:
        abstract = True


class Job(models.Model):
    class State(models.TextChoices):
        QUEUED = "queued"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    kind = models.CharField(max_length=64)
    # The stream that it works on, if it is just one.
    stream = models.UUIDField(null=True, db_index=True)
    arguments = models.JSONField(default=dict)
    state = models.CharField(max_length=16, choices=State, default=State.QUEUED, db_index=True)
    created = models.DateTimeField(auto_now_add=True)
    # Counts the jobs, since the clock may be set back between two.
    number = models.PositiveBigIntegerField(default=0)
    # Set when it is started, and changed at each sign of life. See `leases`.
    touched = models.DateTimeField(null=True)
    attempts = models.PositiveSmallIntegerField(default=0)
    runner = models.CharField(max_length=16, blank=True)
    done = models.PositiveIntegerField(default=0)
    total = models.PositiveIntegerField(default=0)
    result = models.JSONField(null=True)

    class Meta:
        ordering = ["number", "created"]

    @property
    def is_over(self) -> bool:
        return self.state in (self.State.DONE, self.State.FAILED)
