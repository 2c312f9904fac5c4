"""What can be taken away, and must stay away when a backup is restored.

An app registers each kind in `ready()`. No command has to report a revocation: `paiju.backups`
reads every kind after writes, and remembers what changed.
"""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from frame.phrases import Phrase

# JSON values by key, such as each account's role in one club. A missing key counts as None.
Values = dict[str, Any]


class Revocable(NamedTuple):
    # What a restore calls those that it took away again.
    label: Phrase
    # The values in each scope that exists, such as each club. They hold no person's details.
    read: Callable[[], dict[str, Values]]
    # Given a scope of the restored data, and newer values for some of its keys, it takes away
    # whatever those no longer allow, and returns how many that was.
    revoke: Callable[[str, Values], int]
    # It can never be given back, so a value is remembered for good.
    permanent: bool = False
    # It is part of erasing a person, and is applied to the stored backups too.
    in_backups: bool = False


# Applied in this order. The names are stored.
REVOCABLES: dict[str, Revocable] = {}


def register_revocable(name: str, kind: Revocable) -> None:
    REVOCABLES[name] = kind


def by_scope(scopes: Iterable[object], rows: Iterable[tuple[Any, Any, Any]]) -> dict[str, Values]:
    """Group rows of scope, key and value. A scope without rows is listed too."""
    found: dict[str, Values] = {str(scope): {} for scope in scopes}
    for scope, key, value in rows:
        found.setdefault(str(scope), {})[str(key)] = value
    return found


def removed(values: Values) -> list[str]:
    return [key for key, value in values.items() if not value]
