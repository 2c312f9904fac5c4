"""What the preview's template shows: each file with its guesses and its rows."""

import hashlib
from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext as _

from clubs.rosters.importing import MemberImport
from clubs.rosters.planning import INCLUDE, PLAYS, SITS_OUT, SKIP, ImportOptions, RowPlan
from clubs.rosters.previews import OUTCOMES, preview_of
from clubs.rosters.rows import Reading
from sheets.guesses import TYPED


def fingerprint(reading: Reading) -> str:
    """Of the rows' names, then a dot, then of their details: only what was seen is imported."""
    names = [(row.place, row.details["name"]) for row in reading.rows]
    details = [(row.details, row.plays, row.passed_over) for row in reading.rows]
    return ".".join(
        hashlib.sha256(repr(each).encode()).hexdigest()[:16] for each in (names, details)
    )


def preview_context(
    target: MemberImport, reading: Reading, answers: Mapping[str, str], options: ImportOptions
) -> dict[str, Any]:
    plan = target.plan(reading.rows, options)
    preview = preview_of(reading, plan, target.for_entry)
    outcomes = {**OUTCOMES, **({"added": _("New player")} if target.for_entry else {})}
    files: dict[int, dict[str, Any]] = {}

    def file_at(at: int, name: str) -> dict[str, Any]:
        return files.setdefault(at, {"name": name, "questions": [], "guesses": [], "rows": []})

    for (at, name, *_rest), guess in zip(reading.guesses, preview["guesses"], strict=True):
        is_prominent = guess["is_ambiguous"] or guess["key"].endswith(".sheet")
        file_at(at, name)["questions" if is_prominent else "guesses"].append(
            as_asked(guess, answers)
        )
    for step, row in zip(plan.steps, preview["rows"], strict=True):
        chosen = options.choices.get(step.index, ())
        boxes = [(key, label, key in chosen) for key, label in _boxes(step, row, target.for_entry)]
        row |= {"label": outcomes[step.outcome], "chosen": chosen, "boxes": boxes}
        file_at(step.row.file_index, step.row.file)["rows"].append(row)
    return {
        "preview": preview,
        "files": [files[at] for at in sorted(files)],
        "counts": [(outcomes[key], count) for key, count in preview["counts"].items() if count],
        "unread": [refusal.say(_) for refusal in reading.unread],
        "options": options,
        "read_as": fingerprint(reading),
        "for_entry": target.for_entry,
    }


def as_asked(guess: dict[str, Any], answers: Mapping[str, str]) -> dict[str, Any]:
    """With what its boxes hold, for `rosters/guess.html`."""
    is_option = any(option["value"] == guess["value"] for option in guess["options"])
    return guess | {
        "is_answered": answers.get(guess["key"]) == guess["value"],
        "typed": "" if is_option else guess["value"].removeprefix(TYPED),
    }


def _boxes(step: RowPlan, row: Mapping[str, Any], for_entry: bool) -> list[tuple[str, str]]:
    """Each overrules the reader when it is ticked, so a long list sends few."""
    if row["may_include"]:
        return [(INCLUDE, _("Import as “%(name)s”") % {"name": row["may_include"]})]
    if step.row.passed_over or step.row.refusal or step.row.is_repeat:
        return []
    boxes = [] if step.candidates else [(SKIP, _("Leave out"))]
    if for_entry:
        boxes.insert(
            0, (SITS_OUT, _("Does not play")) if step.row.plays else (PLAYS, _("Also plays"))
        )
    return boxes
