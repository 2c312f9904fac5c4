"""The hall check: can a phone on the hall's Wi-Fi reach this laptop?"""

import socket
from datetime import datetime, timedelta
from typing import Literal, NamedTuple
from uuid import UUID

import psutil
from django.conf import settings
from django.utils import timezone

from frame.addresses import is_loopback
from tournaments.models import PhoneSeen, Tournament

# A poster that no phone has got through on for this long points to a firewall.
PATIENCE = timedelta(minutes=1)
_NOTED_EVERY = timedelta(seconds=20)
_VIRTUAL = (
    "docker",
    "veth",
    "br-",
    "virbr",
    "vmnet",
    "vmware",
    "virtualbox",
    "hyper-v",
    "tun",
    "utun",
    "bridge",
)
# Windows calls VirtualBox's adapter “Ethernet 2”, so only its address gives it away.
_VIRTUAL_NETWORK = "192.168.56."

Verdict = Literal[
    "closed", "no_network", "private", "no_poster", "moved", "reached", "firewall", "waiting"
]


class HallCheck(NamedTuple):
    verdict: Verdict
    addresses: list[str]
    phone_seen: datetime | None


def addresses() -> list[str]:
    """This computer's, the likeliest first. They are listed, so nothing is sent anywhere."""
    # An adapter that is unplugged or switched off may keep its last address.
    up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = [
        (_is_virtual(name, each.address), each.address)
        for name, own in psutil.net_if_addrs().items()
        for each in own
        if name in up
        and each.family == socket.AF_INET
        and not each.address.startswith(("127.", "169.254."))
    ]
    usable = [text for _, text in sorted(found, key=lambda pair: pair[0])]
    # Bound to one address, it answers on no other.
    return [settings.LISTENS_ON] if settings.LISTENS_ON in usable else usable


def check_hall(tournament: Tournament) -> HallCheck:
    own = addresses()
    seen = (
        PhoneSeen.objects.filter(tournament=tournament.stream)
        .values_list("time", flat=True)
        .first()
    )
    return HallCheck(_verdict(tournament, own, seen), own, seen)


def note_visitor(tournament: UUID, address: str) -> None:
    """Rarely enough that a whole hall looking for its seats writes next to nothing."""
    if not address or is_loopback(address):
        return
    now = timezone.now()
    recent = PhoneSeen.objects.filter(tournament=tournament, time__gt=now - _NOTED_EVERY)
    if not recent.exists() and address not in addresses():
        PhoneSeen.objects.update_or_create(tournament=tournament, defaults={"time": now})


def _is_virtual(adapter: str, address: str) -> bool:
    return any(word in adapter.lower() for word in _VIRTUAL) or address.startswith(_VIRTUAL_NETWORK)


def _verdict(tournament: Tournament, own: list[str], seen: datetime | None) -> Verdict:
    if is_loopback(settings.LISTENS_ON):
        return "closed"
    if not own:
        return "no_network"
    if not tournament.public:
        return "private"
    if tournament.poster_made is None:
        return "no_poster"
    if tournament.poster_address not in own:
        return "moved"
    if seen and seen >= tournament.poster_made - _NOTED_EVERY:
        return "reached"
    return "firewall" if timezone.now() - tournament.poster_made > PATIENCE else "waiting"
