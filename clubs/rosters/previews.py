"""An import's plan as text, for the preview page and the API."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext_lazy as _

from clubs.members.details import Details
from clubs.models import Sex
from clubs.rosters.exporting import labels
from clubs.rosters.planning import ImportPlan, RowPlan

OUTCOMES = {
    "unsettled": _("To settle"),
    "refused": _("Refused"),
    "added": _("New member"),
    "matched": _("Already known"),
    "repeated": _("Listed twice"),
    "official": _("Does not play"),
    "left_out": _("Left out"),
}


def preview_of(plan: ImportPlan) -> dict[str, Any]:
    named, counts = labels(), plan.counts
    return {
        "rows": [_row(step, named) for step in plan.steps],
        "counts": {outcome: counts[outcome] for outcome in OUTCOMES},
        "new_columns": plan.new_columns,
        "token": plan.token,
    }


def _row(step: RowPlan, named: Mapping[str, str]) -> dict[str, Any]:
    details = step.known.details if step.known else Details()
    return {
        "index": step.index,
        "file": step.row.file,
        "place": step.row.place,
        "outcome": step.outcome,
        "name": step.row.details["name"],
        "details": _summary(step.row.details),
        "person": details.get("person"),
        "already_entered": step.already_entered,
        "changes": [
            {"detail": named.get(key, key), "old": _said(key, old), "new": _said(key, new)}
            for key, old, new in step.changes
        ],
        "candidates": [
            {"person": each["person"], "details": _summary(each)} for each in step.candidates
        ],
        "notes": step.notes,
    }


def _summary(details: Details) -> str:
    keys = ("number", "unit", "phone", "sex", "birth_year")
    return " · ".join(_said(key, details.get(key)) for key in keys if details.get(key))


def _said(key: str, value: object) -> str:
    return str(Sex(str(value)).label if key == "sex" and value in Sex.values else value or "")
