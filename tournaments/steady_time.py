"""The time that round clocks go by. It runs evenly, whatever is done to the computer's clock.

While the computer stays on, it follows the uptime, which every process shares. Across a boot, or on
another computer, only the computer's clock can tell how much time has passed. It is then read with
the lead that was last noted, and never as earlier than that note.
"""

from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone

from frame import uptime
from ledger.jobs import Progress
from tournaments.domain.regulations import MOST_MINUTES
from tournaments.models import Boot, Round

_NOTED_EVERY = timedelta(minutes=1)
_DRIFT = timedelta(seconds=2)
# With the most extra time.
_LONGEST_ROUND = timedelta(minutes=2 * MOST_MINUTES)
# A server may be several computers.
_BOOTS_KEPT = 50


def now() -> datetime:
    if boot := _this_boot():
        return boot.began + _uptime()
    last = Boot.objects.order_by("noted").last()
    return max(timezone.now() + last.lead, last.noted) if last else timezone.now()


def note() -> timedelta:
    """Keep what a later boot goes on from. Gives the lead over the computer's clock."""
    with transaction.atomic():
        steady = now()
        noted = {"noted": steady, "shown": timezone.now()}
        first = noted | {"began": steady - _uptime()}
        boot, is_new = Boot.objects.update_or_create(noted, first, id=uptime.boot_id())
        if is_new:
            kept = Boot.objects.order_by("-noted").values("id")[:_BOOTS_KEPT]
            Boot.objects.exclude(id__in=kept).delete()
    return boot.lead


def is_note_due() -> bool:
    """Only while a round has time left, so that an idle installation writes nothing."""
    steady, boot = now(), _this_boot()
    if boot and steady - boot.noted < _NOTED_EVERY:
        is_stale = abs(steady - timezone.now() - boot.lead) > _DRIFT
    else:
        is_stale = True
    return is_stale and _is_a_clock_running(steady)


def note_as_job(progress: Progress) -> dict[str, Any]:
    if is_note_due():
        note()
    return {}


def _is_a_clock_running(steady: datetime) -> bool:
    recent = Round.objects.filter(clock_running_since__gt=steady - _LONGEST_ROUND)
    return any(
        (steady - since).total_seconds() < seconds + 60 * max(extra.values(), default=0)
        for since, seconds, extra in recent.values_list(
            "clock_running_since", "clock_seconds", "extra_time"
        )
        if since and seconds is not None
    )


def _this_boot() -> Boot | None:
    return Boot.objects.filter(id=uptime.boot_id()).first()


def _uptime() -> timedelta:
    return timedelta(seconds=uptime.seconds())
