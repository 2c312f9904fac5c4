"""`paiju roster`: how an entry form or a members' list is read."""

import json
from argparse import Namespace
from collections.abc import Iterator
from typing import Any

from frame.phrases import phrase, printable
from paiju.cli.console import Console, read_input
from sheets.limits import LARGEST_FILE
from sheets.rosters import Roster, read_roster


def roster(arguments: Namespace, console: Console) -> int:
    read = read_roster(read_input(arguments.file, LARGEST_FILE))
    if arguments.json:
        print(json.dumps(_answer(read, console), ensure_ascii=False))
    else:
        print(*_told(read, console), sep="\n")
    return 0


def _answer(read: Roster, console: Console) -> dict[str, Any]:
    return {
        "people": [
            {"name": each.name, "unit": each.unit, "plays": each.plays, "phone": each.phone}
            for each in read.people
        ],
        "problems": [
            {"row": each.place.row, "message": console.say(each.cause)}
            | ({"sheet": each.place.sheet} if each.place.sheet else {})
            for each in read.problems
        ],
    }


def _told(read: Roster, console: Console) -> Iterator[str]:
    say = console.say
    for person in read.people:
        sits_out = None if person.plays else say(phrase("does not play"))
        details = filter(None, (person.name, person.unit, person.phone, sits_out))
        yield f"{say(person.place.said)}  {printable('  '.join(details))}"
    playing = sum(person.plays for person in read.people)
    yield say(
        phrase("People: %(all)s. Players: %(playing)s.", all=len(read.people), playing=playing)
    )
    for problem in read.problems:
        yield f"{say(problem.place.said)}  {say(problem.cause)}"
    for place, text in read.passed_over:
        yield f"{say(place.said)}  {say(phrase('Passed over: %(text)s', text=printable(text)))}"
