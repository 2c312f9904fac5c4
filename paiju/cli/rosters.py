"""`paiju roster`: how an entry form or a members' list is read."""

import json
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from frame.phrases import phrase, printable
from paiju.cli.console import Console, read_input
from sheets.files import open_file
from sheets.limits import LARGEST_FILE
from sheets.people import ListedPerson, RowLocation
from sheets.rosters import Problem, Roster, no_list_found, read_roster


def roster(arguments: Namespace, console: Console) -> int:
    name = "" if arguments.file == "-" else Path(arguments.file).name
    read = read_roster(open_file(read_input(arguments.file, LARGEST_FILE), name))
    if read.is_empty:
        raise no_list_found()
    if arguments.json:
        print(json.dumps(_answer(read, console), ensure_ascii=False))
    else:
        print(*_told(read, console), sep="\n")
    return 0


def _answer(read: Roster, console: Console) -> dict[str, Any]:
    answer = {
        "people": [*map(_person, read.people)],
        "problems": [
            {"row": each.place.row, "message": console.say(each.cause)}
            | ({"sheet": each.place.sheet} if each.place.sheet else {})
            for each in _problems(read)
        ],
    }
    return answer | ({"officials": [*map(_person, read.officials)]} if read.officials else {})


def _person(each: ListedPerson) -> dict[str, Any]:
    return {"name": each.name, "unit": each.unit, "plays": each.plays, "phone": each.phone}


def _problems(read: Roster) -> Iterator[Problem]:
    """With the questions that the preview would ask."""
    yield from read.problems
    for sheet, guess in read.guesses:
        if guess.is_ambiguous:
            cause = phrase(
                "%(question)s Taken as: %(answer)s. The import asks.",
                question=guess.question,
                answer=guess.said,
            )
            yield Problem(RowLocation(guess.row, sheet), cause)


def _told(read: Roster, console: Console) -> Iterator[str]:
    say, everyone = console.say, [*read.people, *read.officials]
    for person in everyone:
        sits_out = None if person.plays else say(phrase("does not play"))
        details = filter(None, (person.name, person.unit, person.phone, sits_out))
        yield f"{say(person.place.said)}  {printable('  '.join(details))}"
    playing = sum(person.plays for person in everyone)
    yield say(phrase("People: %(all)s. Players: %(playing)s.", all=len(everyone), playing=playing))
    for problem in _problems(read):
        yield f"{say(problem.place.said)}  {say(problem.cause)}"
    for row in read.passed_over:
        passed = phrase("Passed over: %(text)s", text=printable(row.text))
        yield f"{say(row.place.said)}  {say(passed)}"
    for sheet, guess in read.guesses:
        if guess.value == "skip":
            yield say(phrase("Sheet left out: %(sheet)s", sheet=printable(sheet)))
