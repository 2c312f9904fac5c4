"""What an import will do with each row. The preview shows this plan, and the import follows it."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any, Literal, cast
from uuid import UUID

from django.utils.translation import gettext

from clubs.members.details import Details, check_dates, clean_details
from clubs.names.pinyin import plain
from clubs.rosters.matching import KnownPerson, PersonOrCandidates, find_people, name_key, phone_key
from clubs.rosters.rows import ImportRow
from frame.phrases import phrase
from frame.refusals import Refused

Outcome = Literal["added", "matched", "repeated", "unsettled", "refused", "official", "left_out"]
# What the secretary may answer for an unsettled row, besides a person's id.
NEW, SKIP = "new", "skip"


@dataclass(frozen=True)
class ImportOptions:
    """What the user chose in the preview."""

    # By the row's index.
    choices: Mapping[int, str] = field(default_factory=dict)
    # The headings to keep as the club's own columns, besides those that it has.
    columns: Sequence[str] = ()
    leave_out_refused: bool = False
    # The token of the preview that was seen.
    seen: str = ""


@dataclass
class RowPlan:
    """What the import will do with one row."""

    index: int
    row: ImportRow
    outcome: Outcome = "added"
    notes: list[str] = field(default_factory=list)
    known: KnownPerson | None = None
    candidates: list[Details] = field(default_factory=list)
    # Each detail or column that changes, with its old and its new value.
    changes: list[tuple[str, Any, Any]] = field(default_factory=list)
    # What is written: everything of somebody new, or else the changes.
    writes: Details = field(default_factory=lambda: Details())
    already_entered: bool = False


@dataclass
class ImportPlan:
    steps: list[RowPlan]
    # Headings in the files that the club has no column for.
    new_columns: list[str]
    # It changes when anybody of one of these names does.
    token: str

    @property
    def counts(self) -> Counter[str]:
        return Counter(step.outcome for step in self.steps)


def plan_import(
    rows: Sequence[ImportRow],
    people: Iterable[Details],
    merged_names: Mapping[UUID, set[str]],
    numbers: Iterable[str],
    columns: Sequence[str],
    options: ImportOptions,
    for_entry: bool = False,
) -> ImportPlan:
    """An entry form changes no member's number, dates, unit or columns, and adds no official."""
    by_name: dict[str, list[KnownPerson]] = {name_key(row.details): [] for row in rows}
    for details in people:
        known = KnownPerson(details)
        names = {details["name"], *merged_names.get(details["person"], ())}
        for key in {name_key({"name": name}) for name in names}:
            by_name.get(key, []).append(known)
    token = hashlib.sha256(repr([*by_name.values()]).encode()).hexdigest()[:16]
    kept = {} if for_entry else {plain(each): each for each in (*options.columns, *columns)}
    steps = [_step_for(index, row, kept, for_entry) for index, row in enumerate(rows)]
    taken = set(numbers)
    for _, table in groupby(steps, lambda step: step.row.table):
        named: dict[str, dict[int, ImportRow]] = defaultdict(dict)
        for step in table:
            if step.outcome == "added":
                named[name_key(step.row.details)][step.index] = step.row
        for name, group in named.items():
            found = find_people(group, by_name[name])
            claimed = {each for each in found.values() if isinstance(each, KnownPerson)}
            for index in group:
                step = steps[index]
                _settle(step, found[index], options.choices.get(index), claimed)
                _apply(step, taken, for_entry)
                if step.known and step.outcome == "added":
                    by_name[name].append(step.known)
    headings = dict.fromkeys(heading for row in rows for heading in row.details.get("extra", {}))
    own = set(map(plain, columns))
    return ImportPlan(
        steps, [each for each in headings if plain(each) not in own and not for_entry], token
    )


def _step_for(index: int, row: ImportRow, kept: Mapping[str, str], for_entry: bool) -> RowPlan:
    step = RowPlan(index, row, notes=[*row.notes])
    if row.passed_over:
        step.outcome = "left_out"
    elif for_entry and not row.plays:
        step.outcome = "official"
    elif row.refusal:
        step.outcome, step.notes = "refused", [row.refusal]
    else:
        extra = {kept[plain(h)]: v for h, v in row.details["extra"].items() if plain(h) in kept}
        try:
            step.writes = clean_details({**row.details, "extra": extra})
        except Refused as refusal:
            step.outcome, step.notes = "refused", [refusal.say(gettext)]
    return step


def _settle(
    step: RowPlan, finding: PersonOrCandidates, choice: str | None, claimed: set[KnownPerson]
) -> None:
    if isinstance(finding, list):
        if not finding:
            return
        step.candidates = [each.details.copy() for each in finding]
        chosen = [k for k in finding if str(k.details["person"]) == choice and k not in claimed]
        if not chosen:
            step.outcome = (
                "added" if choice == NEW else "left_out" if choice == SKIP else "unsettled"
            )
            return
        claimed.add(finding := chosen[0])
    step.outcome, step.known = "repeated" if finding.listed else "matched", finding


def _apply(step: RowPlan, taken: set[str], for_entry: bool) -> None:
    """Work out what the step writes, and let later tables see its person as they will be."""
    if step.outcome not in ("added", "matched"):
        return
    old = step.known.details if step.known else Details()
    try:
        check_dates(old if for_entry and old else old | step.writes)
    except Refused as refusal:
        step.outcome, step.notes, step.known = "refused", [refusal.say(gettext)], None
        return
    number = step.writes.get("number")
    if number and number != old.get("number") and (for_entry or number in taken):
        del step.writes["number"]
        if not (for_entry or old):
            cause = phrase("The number %(number)s is taken, so the next is given.", number=number)
            step.notes.append(cause.say(gettext))
    taken.add(step.writes.get("number", ""))
    if step.known is None:
        step.known = KnownPerson(step.writes, listed=True)
        return
    step.changes, step.writes = _changes(old, step, for_entry)
    step.known.details = old | step.writes
    if unit := step.row.details.get("unit"):
        step.known.details["unit"] = unit
    step.known.listed = True


def _changes(
    old: Details, step: RowPlan, for_entry: bool
) -> tuple[list[tuple[str, Any, Any]], Details]:
    new = step.writes
    unchanged = {"name", "extra", *(("joined", "left") if for_entry else ())}
    if phone_key(old) == phone_key(new) and len(new.get("phone", "")) <= len(old.get("phone", "")):
        unchanged.add("phone")
    if step.row.by_age and old.get("birth_year"):
        unchanged.add("birth_year")
    if for_entry and old.get("unit"):
        unchanged.add("unit")
    details = _differing(old, {key: value for key, value in new.items() if key not in unchanged})
    extra = _differing(old.get("extra", {}), new["extra"])
    writes: dict[str, Any] = {key: value for key, _, value in details}
    if extra:
        writes["extra"] = {heading: value for heading, _, value in extra}
    return [*details, *extra], cast(Details, writes)


def _differing(old: Mapping[str, Any], new: Mapping[str, Any]) -> list[tuple[str, Any, Any]]:
    return [
        (key, old.get(key), value)
        for key, value in new.items()
        if plain(str(old.get(key))) != plain(str(value))
    ]
