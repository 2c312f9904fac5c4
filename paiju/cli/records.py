"""`score`, `replay` and `simulate`: no database, and no settings."""

import gc
import json
import sys
from argparse import Namespace
from collections.abc import Mapping, Sequence
from typing import Any

from frame.phrases import phrase
from frame.refusals import Refused
from gameplay.bots.levels import LEVELS, bot_at
from gameplay.rules import simulation
from gameplay.rules.options import complete_options
from gameplay.rules.protocol import Answer
from gameplay.rules.record import LARGEST_RECORD, read_record, write_record
from gameplay.rules.registry import game_named, rules_for
from paiju.cli import printing
from paiju.cli.console import Console, read_input
from paiju.cli.line_by_line import answer_each_line, print_json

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
        print_json(record.replay.as_json())
    else:
        print(*printing.record_lines(record, console), sep="\n")
    return 0


def simulate(arguments: Namespace, console: Console) -> int:
    levels = arguments.levels.replace("，", ",").replace(",", " ").split()
    seats = arguments.players or len(levels) or max(game_named(arguments.game).seats)
    try:
        rules = rules_for(arguments.game, _settings(arguments.option), seats)
    except Refused as refusal:
        arguments.parser.error(refusal.say(console.translate))
    levels = levels or ["simple"] * seats
    if len(levels) != seats or not set(levels) <= set(LEVELS):
        wanted = phrase(
            "give a level for each of the %(seats)s seats: %(levels)s",
            seats=seats,
            levels=list(LEVELS),
        )
        arguments.parser.error(f"--levels: {console.say(wanted)}")
    events = simulation.simulate(rules, arguments.hands, arguments.seed, [*map(bot_at, levels)])
    sys.stdout.writelines(write_record(rules, _BOT_NAMES[:seats], events))
    return 0


def score(arguments: Namespace, console: Console) -> int:
    if not arguments.cards and not arguments.meld:
        if not arguments.json:
            arguments.parser.error(console.say(phrase("give the cards, or --json")))
        return answer_each_line(lambda claim: _as_json(_answer(claim), console), console)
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
        print_json(_as_json(answer, console))
    else:
        print(*printing.answer_lines(answer, console), sep="\n")
    return 0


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
