"""`paiju draw`: a seat draw from a request or from flags, for a program or for a person."""

import json
from argparse import Namespace
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from frame import jsonlines
from frame.phrases import phrase, printable
from frame.refusals import Refused
from paiju.cli.console import Console, read_input
from tournaments.draws import drawing
from tournaments.draws.parsing import read_request
from tournaments.draws.quality import Quality, assess
from tournaments.draws.request import Request, Round

LARGEST_REQUEST = 32 * jsonlines.MIB
MOST_PAIRS_LISTED = 20


def draw(arguments: Namespace, console: Console) -> int:
    raw, line = _request_from(arguments, console)
    try:
        request = read_request(raw)
    except Refused as refusal:
        refusal.line = line
        raise
    rounds = drawing.draw(request)
    quality = assess(request.players, request.played, rounds)
    given = {
        player.id: each if isinstance(each, dict) else {"id": each}
        for player, each in zip(request.players, raw["players"], strict=True)
    }
    if arguments.json:
        ids = {key: each["id"] for key, each in given.items()}
        print(json.dumps(_answer(rounds, quality, ids), ensure_ascii=False))
    else:
        names = {key: _label(each, console) for key, each in given.items()}
        print(*_report(request, rounds, quality, names, console), sep="\n")
    return 0


def _request_from(arguments: Namespace, console: Console) -> tuple[dict[str, Any], int | None]:
    """The request, and its line if it is on one."""
    flags = {key: getattr(arguments, key) for key in ("rounds", "table_size", "seed", "clubs")}
    if arguments.players and arguments.file is None:
        count, clubs = arguments.players, arguments.clubs
        players = [
            {"id": str(at + 1), "club": _club_name(at * clubs // count) if clubs else None}
            for at in range(count)
        ]
        return {**flags, "players": players}, None
    flagged = arguments.players or any(value is not None for value in flags.values())
    if flagged or not (arguments.json or arguments.file):
        wanted = phrase("give --players with the other flags, or else a FILE or --json alone")
        arguments.parser.error(console.say(wanted))
    return _read(read_input(arguments.file or "-", LARGEST_REQUEST))


def _club_name(number: int) -> str:
    laps, letter = divmod(number, 26)
    return f"{chr(ord('A') + letter)}{laps + 1 if laps else ''}"


def _read(data: bytes) -> tuple[dict[str, Any], int | None]:
    lines = dict(jsonlines.read_lines(data))
    text = "\n".join(lines.values())
    numbers = list(lines) or [1]
    try:
        raw = jsonlines.read_object(text, None, LARGEST_REQUEST)
    except Refused as refusal:
        if refusal.code != "bad_json":
            raise
        cause = phrase("A request is one JSON object, from { to }, with straight quotation marks.")
        raise Refused("bad_json", cause, numbers[_faulty_line(text) - 1]) from None
    return raw, numbers[0] if len(numbers) == 1 else None


def _faulty_line(text: str) -> int:
    try:
        json.loads(text)
    except ValueError as error:
        return getattr(error, "lineno", 1)
    return 1


def _answer(rounds: Sequence[Round], quality: Quality, ids: Mapping[str, object]) -> dict[str, Any]:
    return {
        "rounds": [[[ids[p] for p in table] for table in drawn.tables] for drawn in rounds],
        "byes": [[ids[p] for p in drawn.byes] for drawn in rounds],
        "repeats": quality.repeats,
        "club_meetings": quality.club_meetings,
        "seat_spread": quality.seat_spread,
        "revision": drawing.REVISION,
    }


def _label(player: Mapping[str, Any], console: Console) -> str:
    name = printable(str(player.get("name") or player["id"]))
    if player.get("club") in (None, ""):
        return name
    return console.say(
        phrase("%(name)s (%(club)s)", name=name, club=printable(str(player["club"])))
    )


def _report(
    request: Request,
    rounds: Sequence[Round],
    quality: Quality,
    names: Mapping[str, str],
    console: Console,
) -> Iterator[str]:
    say = console.say

    def pairs(listed: Sequence[tuple[str, str]]) -> Iterator[str]:
        yield from (f"  {names[a]} – {names[b]}" for a, b in listed[:MOST_PAIRS_LISTED])
        if (more := len(listed) - MOST_PAIRS_LISTED) > 0:
            yield "  " + say(phrase("Pairs not listed: %(count)s", count=more))

    heading = phrase(
        "A draw for %(players)s players at tables of %(seats)s, with the seed “%(seed)s”",
        players=len(request.players),
        seats=request.table_size,
        seed=printable(request.seed),
    )
    yield say(heading)
    for number, drawn in enumerate(rounds, 1):
        # The request doesn't say how many rounds its earlier tables made.
        if request.method == "swiss":
            yield "\n" + say(phrase("The next Swiss round"))
        else:
            yield "\n" + say(phrase("Round %(number)s", number=number))
        for at, table in enumerate(drawn.tables, 1):
            seated = [names[player] for player in table]
            yield "  " + say(phrase("Table %(number)s: %(players)s", number=at, players=seated))
        if drawn.byes:
            yield "  " + say(phrase("Bye: %(players)s", players=[names[p] for p in drawn.byes]))
    yield "\n" + say(phrase("Repeats: %(count)s", count=quality.repeats))
    yield from pairs(quality.repeated_pairs)
    if any(player.club for player in request.players):
        yield say(phrase("Meetings of team-mates: %(count)s", count=quality.club_meetings))
        yield from pairs(quality.clashes)
    yield say(phrase("A player's seat counts differ by at most %(gap)s.", gap=quality.seat_spread))
