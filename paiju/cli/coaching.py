"""`advise` and `review`: no database, and no settings."""

from argparse import Namespace
from collections.abc import Mapping
from typing import Any

from frame.phrases import Phrase, Who, phrase
from gameplay.bots.positions import Position, known_hands, last_position, read_position
from gameplay.bots.reviewing import decisions_of
from gameplay.rules.events import tell
from gameplay.rules.protocol import Advice, Choice, Game
from gameplay.rules.record import LARGEST_RECORD, read_record
from paiju.cli.console import Console, read_input
from paiju.cli.line_by_line import answer_each_line, print_json


def advise(arguments: Namespace, console: Console) -> int:
    def answer(request: Mapping[str, Any]) -> object:
        return read_position(request).as_json(console.translate)

    if arguments.file is None and arguments.json:
        return answer_each_line(answer, console)
    if arguments.file is None or arguments.seat is None:
        arguments.parser.error(console.say(phrase("give a record and --seat, or --json")))
    record = read_record(read_input(arguments.file, LARGEST_RECORD))
    if arguments.seat >= record.rules.seats:
        wanted = phrase(
            "give a whole number from %(low)s to %(high)s", low=0, high=record.rules.seats - 1
        )
        arguments.parser.error(f"--seat: {console.say(wanted)}")
    position = Position(last_position(record, arguments.seat), arguments.level)
    if arguments.json:
        print_json(position.as_json(console.translate))
        return 0
    lines = [_told(record.rules.game, each, arguments.seat) for each in position.advice()]
    idle = phrase("%(seat)s has nothing to decide now.", seat=Who(arguments.seat))
    print(*(console.say(line, record.players) for line in lines or [idle]), sep="\n")
    return 0


def review(arguments: Namespace, console: Console) -> int:
    record = read_record(read_input(arguments.file, LARGEST_RECORD))
    game, hands = record.rules.game, (decisions_of(record.rules, h) for h in known_hands(record))
    if arguments.json:
        print_json({"hands": [{"decisions": [d.as_json() for d in hand]} for hand in hands]})
        return 0
    for number, hand in enumerate(hands, 1):
        decisions = list(hand)
        count = phrase("Decisions reviewed: %(count)s.", count=len(decisions))
        print(console.say(phrase("Hand %(number)s. %(what)s", number=number, what=count)))
        for each in decisions:
            if each.played is not each.best and (
                each.loss is None or each.loss > each.played.error
            ):
                better = phrase(
                    "%(played)s. Better: %(best)s",
                    played=_told(game, each.played._replace(reason=None), each.seat),
                    best=_told(game, each.best, each.seat),
                )
                line = phrase("Line %(line)s: %(cause)s", line=each.line, cause=better)
                print(f"  {console.say(line, record.players)}", flush=True)
    return 0


def _told(game: Game, advice: Advice, seat: int) -> Phrase:
    told = _move(game, advice.move, seat)
    if advice.points is not None and advice.win is not None:
        figures = phrase(
            "%(points)s points, %(win)s to win",
            points=f"{advice.points:+.1f}",
            win=f"{advice.win:.0%}",
        )
        told = phrase("%(move)s (%(aside)s)", move=told, aside=figures)
    if advice.reason is None:
        return told
    return phrase("%(move)s\n    %(reason)s", move=told, reason=advice.reason)


def _move(game: Game, move: Choice, seat: int) -> Phrase:
    return tell(game, move) if move else phrase("%(seat)s passes", seat=Who(seat))
