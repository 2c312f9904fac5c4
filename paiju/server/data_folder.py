"""One server for one data folder. The lock ends with its process, however that ends."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from django.conf import settings
from django.core.files import locks

from frame.phrases import phrase, printable
from frame.refusals import Refused
from paiju.backups.disks import explain_write_errors

# For a server that is just starting, or just stopping.
_WAIT_SECONDS = 5


class AlreadyRunning(Refused):
    def __init__(self, url: str) -> None:
        cause = phrase("Paiju is already running at %(url)s", url=printable(url))
        super().__init__("already_running", cause)
        self.url = url


@contextmanager
def locked(shared: bool = False) -> Iterator[None]:
    """A laptop's server has the folder to itself. A site's web processes share it."""
    with explain_write_errors(settings.DATA):
        file = Path(settings.DATA, "server.lock").open("ab")  # noqa: SIM115
    with file:
        deadline = time.monotonic() + _WAIT_SECONDS
        while not locks.lock(file, (locks.LOCK_SH if shared else locks.LOCK_EX) | locks.LOCK_NB):
            # Long enough for the other to have removed an address that a killed server left.
            time.sleep(0.2)
            with suppress(OSError):
                if url := _address_file().read_text("utf-8"):
                    raise AlreadyRunning(url)
            if time.monotonic() > deadline:
                cause = phrase(
                    "Paiju is already running with the data in %(folder)s, or is still stopping.",
                    folder=printable(str(settings.DATA)),
                )
                raise Refused("already_running", cause)
        withdraw_address()
        try:
            yield
        finally:
            withdraw_address()


def publish_address(url: str) -> None:
    """For a second start to open. A full disk must not keep the server from starting."""
    with suppress(OSError):
        _address_file().write_text(url, "utf-8")


def withdraw_address() -> None:
    with suppress(OSError):
        _address_file().unlink()


def _address_file() -> Path:
    return Path(settings.DATA, "server.url")
