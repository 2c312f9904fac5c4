"""An import's guesses and its plan as text, for the preview page and the API."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from clubs.models import Sex
from clubs.names.details import Details
from clubs.rosters.exporting import labels
from clubs.rosters.planning import ImportPlan, RowPlan, is_optional
from clubs.rosters.rows import Reading
from frame.phrases import Phrase
from sheets.guesses import Guess

OUTCOMES = {
    "unsettled": _("To settle"),
    "refused": _("Refused"),
    "added": _("New member"),
    "matched": _("Already known"),
    "repeated": _("Listed twice"),
    "official": _("Does not play"),
    "left_out": _("Left out"),
}


def preview_of(reading: Reading, plan: ImportPlan, for_entry: bool) -> dict[str, Any]:
    named, counts = labels(), plan.counts
    return {
        "guesses": [guess_as_text(file, sheet, guess) for _, file, sheet, guess in reading.guesses],
        "rows": [_row(step, named, for_entry) for step in plan.steps],
        "counts": {outcome: counts[outcome] for outcome in OUTCOMES},
        "new_columns": plan.new_columns,
        "missing": [vars(each) for each in plan.missing],
        "obstacle": plan.obstacle.say(gettext) if plan.obstacle else "",
        "token": plan.token,
    }


def guess_as_text(file: str, sheet: str, guess: Guess) -> dict[str, Any]:
    return {
        "key": guess.key,
        "file": file,
        "sheet": sheet,
        "question": guess.question.say(gettext),
        "options": [{"value": key, "label": _text(said)} for key, said in guess.options.items()],
        "guessed": guess.guessed,
        "value": guess.value,
        "label": _text(guess.said),
        "is_ambiguous": guess.is_ambiguous,
        "takes_text": guess.takes_text,
    }


def _row(step: RowPlan, named: Mapping[str, str], for_entry: bool) -> dict[str, Any]:
    row, details = step.row, step.known.details if step.known else Details()
    is_note = step.outcome == "left_out" and row.passed_over
    return {
        "index": step.index,
        "file": row.file,
        "place": row.place,
        "outcome": step.outcome,
        "name": row.passed_over if is_note else row.details["name"],
        "details": "" if is_note else _summary(row.details),
        "role": row.role,
        "plays": step.plays,
        "may_include": row.details["name"] if is_optional(row, for_entry) else "",
        "person": details.get("person"),
        "already_entered": step.already_entered,
        "changes": [
            {"detail": named.get(key, key), "old": _said(key, old), "new": _said(key, new)}
            for key, old, new in (*step.changes, *step.entry_changes)
        ],
        "candidates": [
            {"person": each["person"], "name": each["name"], "details": _summary(each)}
            for each in step.candidates
        ],
        "notes": step.notes,
    }


def _summary(details: Details) -> str:
    keys = ("number", "unit", "phone", "sex", "birth_year")
    said = [_said(key, details.get(key)) for key in keys if details.get(key)]
    if joined := details.get("joined"):
        said.append(gettext("joined %(day)s") % {"day": joined})
    if left := details.get("left"):
        said.append(gettext("left %(day)s") % {"day": left})
    return " · ".join(said)


def _said(key: str, value: object) -> str:
    return str(Sex(str(value)).label if key == "sex" and value in Sex.values else value or "")


def _text(said: Phrase | str) -> str:
    return said.say(gettext) if isinstance(said, Phrase) else said
