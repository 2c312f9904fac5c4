"""`score`, `replay` and `simulate`: no database, and no settings."""

import gc
import json
import sys
from argparse import Namespace
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from frame import jsonlines
from frame.phrases import phrase
from frame.refusals import Refused
from gameplay.rules import simulation
from gameplay.rules.options import complete_options
from gameplay.rules.protocol import Answer
from gameplay.rules.record import LARGEST_RECORD, read_record, write_record
from gameplay.rules.registry import game_named, rules_for
from paiju.cli import printing
from paiju.cli.console import Console, read_input

_BOT_NAMES = "甲乙丙丁戊己庚辛"


def disable_gc() -> None:
    """A replay keeps every hand and leaves no cycles, so looking for them only costs time."""
    gc.disable()


def replay(arguments: Namespace, console: Console) -> int:
    if len(arguments.files) > 1:
        arguments.parser.error(console.say(phrase("give one file, or --csv")))
    disable_gc()
    record = read_record(read_input(arguments.files[0], LARGEST_RECORD))
    if arguments.json:
        _print_json(record.replay.as_json())
    else:
        print(*printing.record_lines(record, console), sep="\n")
    return 0


def simulate(arguments: Namespace, console: Console) -> int:
    seats = arguments.players or max(game_named(arguments.game).seats)
    try:
        rules = rules_for(arguments.game, _settings(arguments.option), seats)
    except Refused as refusal:
        arguments.parser.error(refusal.say(console.translate))
    events = simulation.simulate(rules, arguments.hands, arguments.seed)
    sys.stdout.writelines(write_record(rules, _BOT_NAMES[:seats], events))
    return 0


def score(arguments: Namespace, console: Console) -> int:
    if not arguments.cards and not arguments.meld:
        if not arguments.json:
            arguments.parser.error(console.say(phrase("give the cards, or --json")))
        return _score_each_line(console)
    typed = {
        **_settings(arguments.claim),
        "game": arguments.game,
        "options": _settings(arguments.option),
        "hand": " ".join(arguments.cards),
        "melds": arguments.meld,
        "card": arguments.card,
        "source": arguments.source,
        "timing": arguments.timing,
    }
    calculator = game_named(arguments.game).calculator
    answer = _answer(calculator.from_arguments(typed) if calculator else typed)
    if arguments.json:
        _print_json(_as_json(answer, console))
    else:
        print(*printing.answer_lines(answer, console), sep="\n")
    return 0


def _score_each_line(console: Console) -> int:
    """A refused claim gets a line too, so that the answers stay beside their claims."""
    status = 0
    for number, line in _claim_lines():
        try:
            _print_json(_as_json(_answer(jsonlines.read_object(line, number)), console))
        except Refused as refusal:
            refusal.line = number
            console.complain(refusal)
            _print_json({"error": refusal.code, "message": refusal.say(console.translate)})
            status = 1
    return status


def _claim_lines() -> Iterator[tuple[int, str]]:
    """Line by line, so that a program can wait for each answer before it asks again."""
    source = sys.stdin.buffer
    if b"\0" in source.peek(4)[:4]:  # type: ignore[union-attr]
        # UTF-16 can't be split into lines before it is decoded.
        yield from jsonlines.read_lines(read_input("-", LARGEST_RECORD))
        return
    longest = 4 * jsonlines.LONGEST_LINE
    for number, data in enumerate(iter(lambda: source.readline(longest + 1), b""), 1):
        if len(data) > longest:
            raise jsonlines.line_too_long(number)
        try:
            lines = list(jsonlines.read_lines(data))
        except Refused as refusal:
            refusal.line = number
            raise
        yield from ((number + offset - 1, line) for offset, line in lines)


def _answer(claim: Mapping[str, Any]) -> Answer:
    game = game_named(claim.get("game"))
    return game.score(complete_options(game.options, claim.get("options")), claim)


def _as_json(answer: Answer, console: Console) -> dict[str, Any]:
    data: dict[str, Any] = {"win": answer.score is not None} if answer.can_win else {}
    if answer.score:
        data |= answer.score.as_json()
    if answer.reason:
        data["reason"] = console.say(answer.reason)
    if answer.waiting is not None:
        data["waiting"] = [wait.as_json() for wait in answer.waiting]
    return data


def _settings(given: Sequence[str]) -> dict[str, Any]:
    options = {}
    for text in given:
        key, _, value = text.partition("=")
        try:
            options[key] = json.loads(value[:100])
        except ValueError:
            options[key] = value
    return options


def _print_json(data: object) -> None:
    print(json.dumps(data, ensure_ascii=False), flush=True)
