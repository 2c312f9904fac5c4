"""How often one caller may do a thing. The counts are rows, so every process shares them."""

from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from django.db import transaction
from django.db.models import F
from django.utils import timezone
from django.utils.crypto import salted_hmac

from ledger.models import RateCounter

PERIOD = timedelta(minutes=10)


class RateLimit(NamedTuple):
    name: str
    # In each period.
    most: int

    def take(self, caller: str, amount: int = 1) -> bool:
        """Count `amount`, unless the caller has already reached this period's limit."""
        ends = period_end()
        key = self._key(caller, ends)
        with transaction.atomic():
            if RateCounter.objects.get_or_create(key=key, defaults={"ends": ends})[1]:
                RateCounter.objects.filter(ends__lt=ends).delete()
            unspent = RateCounter.objects.filter(key=key, used__lt=self.most)
            return bool(unspent.update(used=F("used") + amount))

    def is_spent(self, caller: str) -> bool:
        key = self._key(caller, period_end())
        return RateCounter.objects.filter(key=key, used__gte=self.most).exists()

    def _key(self, caller: str, ends: datetime) -> str:
        """A digest, so that no visitor's address is stored."""
        counted = f"{self.name} {caller} {ends}"
        return salted_hmac("ledger.usage", counted, algorithm="sha256").hexdigest()


def period_end() -> datetime:
    now = timezone.now()
    return now + PERIOD - (now - datetime.min.replace(tzinfo=UTC)) % PERIOD
