"""The port in the QR codes that a laptop has given out. Paper can't follow it to another."""

from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

from django.conf import settings

from frame.addresses import is_loopback


def printed_port() -> int | None:
    try:
        port = int(_file().read_text("ascii"))
    except (OSError, ValueError):
        return None
    return port if 0 < port < 2**16 else None


def remember_port_of(link: str) -> None:
    """Any page with a code may be printed or photographed, so showing one is enough."""
    url = urlsplit(link)
    # The link's port may come from the visitor's Host header, and so be any at all.
    port = settings.LISTENS_ON_PORT
    if port and not is_loopback(url.hostname or "") and port != printed_port():
        # A full disk must not keep the page from being shown.
        with suppress(OSError):
            _file().write_text(str(port), "ascii")


def _file() -> Path:
    return Path(settings.DATA, "printed-port.txt")
