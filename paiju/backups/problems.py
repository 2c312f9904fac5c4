"""What is wrong with the automatic backups, in a file that every process's pages can read."""

import json
from contextlib import suppress
from pathlib import Path

from django.conf import settings

from frame.phrases import Phrase, from_json, to_json

_SIZE = 4096


def publish(problem: Phrase | None) -> None:
    """In place and always as long, so that a full disk can still be reported."""
    text = json.dumps(problem and to_json(problem)).ljust(_SIZE)
    with suppress(OSError), _file().open("r+" if _file().exists() else "w") as file:
        file.write(text)
        file.truncate()


def published() -> Phrase | None:
    try:
        problem: Phrase | None = from_json(json.loads(_file().read_bytes()))
    except (OSError, ValueError):
        return None
    return problem


def _file() -> Path:
    return Path(settings.DATA, "backup-problem.json")
