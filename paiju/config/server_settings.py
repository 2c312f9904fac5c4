"""A server's settings file. systemd gives it to the services, and commands read it themselves."""

import io
import os
import sys
from pathlib import Path

import environ

from frame.phrases import phrase, printable
from frame.refusals import Refused
from paiju.config import paths

USUAL_FILE, USUAL_DATA = "/etc/paiju.env", "/var/lib/paiju"


def load() -> None:
    """Add it to the environment, unless that names a database, or another data folder."""
    file = Path(os.environ.get("PAIJU_ENV_FILE") or USUAL_FILE)
    named = os.environ.get("PAIJU_DATA") and paths.data_folder()
    if os.environ.get("DATABASE_URL") or (file == Path(USUAL_FILE) and not file.exists()):
        return
    try:
        values = _parse(file.read_text("utf-8"))
    except OSError as error:
        if named and file == Path(USUAL_FILE) and named != Path(USUAL_DATA):
            return
        cause = phrase(
            "The server's settings in %(file)s can't be read: %(why)s. Run the command as root.",
            file=printable(str(file)),
            why=error.strerror,
        )
        raise Refused("no_settings", cause) from None
    if named and named != Path(values.get("PAIJU_DATA", named)).resolve():
        return
    for name, value in values.items():
        os.environ[name] = os.environ.get(name) or value
    _become_owner_of(paths.data_folder())


def _parse(text: str) -> dict[str, str]:
    class Parsed(environ.Env):  # type: ignore[misc]
        ENVIRON: dict[str, str] = {}

    Parsed.read_env(io.StringIO(text))
    return Parsed.ENVIRON


def _become_owner_of(folder: Path) -> None:
    """PostgreSQL knows the service's user and not root, and root's files would shut it out."""
    if sys.platform != "win32" and os.getuid() == 0 and folder.is_dir():
        owner = folder.stat()
        if owner.st_uid:
            os.environ["HOME"] = str(folder)
            os.setgroups([])
            os.setgid(owner.st_gid)
            os.setuid(owner.st_uid)
