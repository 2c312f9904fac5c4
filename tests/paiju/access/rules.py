"""Reading `rules.txt`."""

from pathlib import Path
from typing import NamedTuple


class Rule(NamedTuple):
    route: str
    method: str
    who: str
    marks: frozenset[str]

    @property
    def is_api(self):
        return self.route.startswith("/api/")

    def __str__(self):
        return f"{self.method} {self.route}"


def _read(table):
    prefix = ""
    for line in table.splitlines():
        if line.startswith("["):
            prefix = line.strip("[]")
        elif line and not line.startswith("#"):
            route, *words = line.split()
            marks = frozenset(word for word in words if word.startswith("+"))
            words = [word for word in words if word not in marks]
            for method, who in zip(words[::2], words[1::2], strict=True):
                yield Rule(prefix + route.removeprefix("."), method, who, marks)


RULES = list(_read(Path(__file__).with_name("rules.txt").read_text(encoding="utf-8")))


def rules_for(*requests):
    """The rules of some requests, each written as "GET /games/"."""
    by_request = {str(rule): rule for rule in RULES}
    return [by_request[request] for request in requests]
