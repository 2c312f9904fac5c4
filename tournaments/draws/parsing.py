"""Reading a draw's request from JSON."""

from collections.abc import Mapping
from typing import Any

import msgspec

from frame.phrases import Phrase, phrase, quoted
from frame.refusals import Refused
from tournaments.draws import limits
from tournaments.draws.request import Player, Request


def read_request(raw: Mapping[str, Any]) -> Request:
    """A null counts as left out, and unknown keys are passed over."""
    given = {key: value for key, value in raw.items() if value is not None}
    method = given.get("method", "schedule")
    if method not in ("schedule", "swiss"):
        raise _wrong("method", method, phrase("“schedule” or “swiss”"))
    if "players" not in given:
        raise Refused("bad_value", phrase("The request has no “players”."))
    players = _list("players", given["players"])
    limits.check_field(len(players))
    request = Request(
        method=method,
        table_size=_number("table_size", given.get("table_size", 4)),
        seed=_text("seed", given.get("seed", "0")),
        players=[_player(f"players[{at}]", each) for at, each in enumerate(players)],
        rounds=_number("rounds", given.get("rounds", 1)),
        played=[
            _ids(f"played[{at}]", table)
            for at, table in enumerate(_list("played", given.get("played", [])))
        ],
        byes=_ids("byes", given.get("byes", [])),
        short_tables=_switch("short_tables", given.get("short_tables", True)),
        apart=_switch("apart", given.get("apart", True)),
    )
    limits.check_request(request)
    return request


def _player(where: str, value: object) -> Player:
    if not isinstance(value, dict):
        return Player(_text(where, value))
    club, table = value.get("club"), value.get("fixed_table")
    return Player(
        _text(f"{where}.id", value.get("id")),
        None if club is None else _text(f"{where}.club", club) or None,
        None if table is None else _number(f"{where}.fixed_table", table),
        _switch(f"{where}.filler", value.get("filler") or False),
    )


def _ids(where: str, value: object) -> list[str]:
    return [_text(f"{where}[{at}]", each) for at, each in enumerate(_list(where, value))]


def _text(where: str, value: object) -> str:
    if type(value) not in (str, int):
        raise _wrong(where, value, phrase("text or a whole number"))
    return str(value)


def _number(where: str, value: object) -> int:
    if type(value) is not int:
        raise _wrong(where, value, phrase("a whole number"))
    return value


def _switch(where: str, value: object) -> bool:
    if not isinstance(value, bool):
        raise _wrong(where, value, phrase("true or false"))
    return value


def _list(where: str, value: object) -> list[Any]:
    if not isinstance(value, list):
        raise _wrong(where, value, phrase("a list in square brackets"))
    return value


def _wrong(where: str, value: object, wanted: Phrase) -> Refused:
    cause = phrase(
        "“%(key)s” must be %(wanted)s, not %(value)s.",
        key=where,
        wanted=wanted,
        value=quoted(msgspec.json.encode(value).decode()),
    )
    return Refused("bad_value", cause)
