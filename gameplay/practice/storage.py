"""The row of each practice table, how many there may be, and how long one lasts."""

from datetime import timedelta

import msgspec
from django.db import transaction
from django.db.models import Count, Q, QuerySet
from django.utils import timezone
from django.utils.crypto import salted_hmac

from gameplay.practice.models import PracticeTable
from gameplay.practice.table import Table

# Both from its last move.
IN_PLAY_FOR, KEPT_FOR = timedelta(minutes=10), timedelta(days=1)
# Of tables in play. A whole hall may share one address.
MOST_BY_ADDRESS, MOST_IN_ALL = 200, 400
# Beyond these, the one that has been left longest goes early.
MOST_KEPT = 5000


class Full(Exception):
    """There is no room for another table in play."""


class StoredTable:
    """A browser's table at one game as it was read, if it has one."""

    def __init__(self, key: str, game: str, address: str) -> None:
        self._id, self._address = _digest(f"{key} {game}"), _digest(address)
        self._row = row = PracticeTable.objects.filter(id=self._id).first()
        is_kept = row and timezone.now() - row.played < KEPT_FOR
        self.table = msgspec.json.decode(row.state, type=Table) if row and is_kept else None

    def require_room(self) -> None:
        """A table that is in play is never turned away."""
        since = timezone.now() - IN_PLAY_FOR
        if self._row and self._row.played > since:
            return
        in_play = PracticeTable.objects.filter(played__gt=since).aggregate(
            in_all=Count("id"), here=Count("id", filter=Q(address=self._address))
        )
        if in_play["in_all"] >= MOST_IN_ALL or in_play["here"] >= MOST_BY_ADDRESS:
            raise Full

    def save(self, table: Table) -> bool:
        """False if another request has saved since this one read."""
        state = msgspec.json.encode(table).decode()
        values = {"state": state, "address": self._address, "played": timezone.now()}
        if row := self._row:
            unchanged = PracticeTable.objects.filter(id=row.id, version=row.version)
            return bool(unchanged.update(version=row.version + 1, **values))
        with transaction.atomic():
            latest = PracticeTable.objects.order_by("-played").values_list("played", flat=True)
            for played in latest[MOST_KEPT - 1 : MOST_KEPT]:
                PracticeTable.objects.filter(played__lte=played).delete()
            return PracticeTable.objects.get_or_create(id=self._id, defaults=values)[1]


def expired_tables() -> QuerySet[PracticeTable]:
    return PracticeTable.objects.filter(played__lt=timezone.now() - KEPT_FOR)


def _digest(text: str) -> str:
    return salted_hmac("practice.table", text, algorithm="sha256").hexdigest()
