"""The hash chain. Its form is fixed for ever: docs/architecture.md has a test vector."""

import hashlib
import json
from typing import NamedTuple

GENESIS = "0" * 64


class EventRow(NamedTuple):
    """An event exactly as it is stored and hashed."""

    stream: str
    seq: int
    type: str
    version: int
    payload: str
    actor: str
    time: str
    key: str
    hash: str = ""


def hash_of(row: EventRow, previous: str) -> str:
    text = json.dumps([*row[:-1], previous], ensure_ascii=False, separators=(",", ":"))
    return hashlib.sha256(text.encode()).hexdigest()
