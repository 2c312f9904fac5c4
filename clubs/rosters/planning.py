"""What an import will do with each row. The preview shows this plan, and the import follows it."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any, Literal, cast

from django.utils.translation import gettext

from clubs.members.details import check_dates, clean_details
from clubs.names.details import Details
from clubs.names.matching import Directory, KnownPerson, PersonOrCandidates, phone_key
from clubs.names.pinyin import plain
from clubs.rosters.rows import ImportRow
from frame.phrases import phrase
from frame.refusals import Refused

Outcome = Literal["added", "matched", "repeated", "unsettled", "refused", "official", "left_out"]
# What the user may say of a row, besides which person it is.
NEW, SKIP, INCLUDE, PLAYS, SITS_OUT = "new", "skip", "include", "plays", "sits_out"
# A detail or a column, with its old and its new value.
Change = tuple[str, Any, Any]


@dataclass(frozen=True)
class ImportOptions:
    """What the user chose in the preview."""

    # By the row's index.
    choices: Mapping[int, Sequence[str]] = field(default_factory=dict)
    # The headings to keep as the club's own columns, besides those that it has.
    columns: Sequence[str] = ()
    leave_out_refused: bool = False
    # The token of the preview that was seen.
    seen: str = ""
    # For entries: new players don't join the club, and these entry numbers are withdrawn.
    as_guests: bool = False
    withdraw: Sequence[int] = ()


@dataclass
class RowPlan:
    """What the import will do with one row."""

    index: int
    row: ImportRow
    outcome: Outcome = "added"
    plays: bool = True
    notes: list[str] = field(default_factory=list)
    known: KnownPerson | None = None
    is_new: bool = False
    candidates: list[Details] = field(default_factory=list)
    changes: list[Change] = field(default_factory=list)
    # What is written: everything of somebody new, or else the changes.
    writes: Details = field(default_factory=lambda: Details())
    already_entered: bool = False
    entry_changes: list[Change] = field(default_factory=list)


@dataclass(frozen=True)
class MissingEntry:
    """A player whose unit has sent its form again without them."""

    number: int
    name: str
    unit: str


@dataclass
class ImportPlan:
    steps: list[RowPlan]
    # Headings in the files that the club has no column for.
    new_columns: list[str]
    # It changes when anybody of one of these names or numbers does.
    token: str
    missing: list[MissingEntry] = field(default_factory=list)
    # Why the import as a whole would be refused, such as a full tournament.
    obstacle: Refused | None = None

    @property
    def counts(self) -> Counter[str]:
        return Counter(step.outcome for step in self.steps)


def plan_import(
    rows: Sequence[ImportRow],
    people: Iterable[KnownPerson],
    numbers: Iterable[str],
    columns: Sequence[str],
    options: ImportOptions,
    for_entry: bool = False,
) -> ImportPlan:
    """An entry form changes no member's number, dates, unit or columns."""
    directory, taken = Directory(people), set(numbers)
    token = hashlib.sha256(repr(directory.concerned(rows)).encode()).hexdigest()[:16]
    kept = {} if for_entry else {plain(each): each for each in (*options.columns, *columns)}
    steps = [
        _step_for(index, row, kept, for_entry, options.choices.get(index, ()))
        for index, row in enumerate(rows)
    ]
    for _, table in groupby(steps, lambda step: step.row.table):
        found = directory.find({step.index: step.row for step in table if step.outcome == "added"})
        claimed = {each.kept for each in found.values() if isinstance(each, KnownPerson)}
        # A person's own row goes before that of a duplicate which was merged into them.
        for index in sorted(found, key=lambda at: (bool(getattr(found[at], "merged_into", 0)), at)):
            step = steps[index]
            _settle(step, found[index], options.choices.get(index, ()), claimed)
            _apply(step, directory, taken, for_entry)
    _point_out_namesakes(steps)
    for step in steps:
        if step.outcome in ("added", "matched") and for_entry and not step.plays:
            step.outcome = "official"
    listed = (step.row.details for step in steps if step.outcome != "left_out")
    headings = dict.fromkeys(heading for each in listed for heading in each.get("extra", {}))
    own = set(map(plain, columns))
    new_columns = [each for each in headings if plain(each) not in own and not for_entry]
    return ImportPlan(steps, new_columns, token)


def is_optional(row: ImportRow, for_entry: bool) -> bool:
    """Whether it is left out unless the user includes it."""
    return bool(row.passed_over) or (row.is_beside_table and not for_entry)


def _step_for(
    index: int, row: ImportRow, kept: Mapping[str, str], for_entry: bool, choices: Sequence[str]
) -> RowPlan:
    plays = PLAYS in choices or (row.plays and SITS_OUT not in choices)
    step = RowPlan(index, row, plays=plays, notes=[*row.notes])
    if is_optional(row, for_entry) and not (INCLUDE in choices and row.details["name"]):
        step.outcome, step.notes = "left_out", []
    elif row.is_repeat:
        step.outcome = "repeated"
    elif row.refusal:
        step.outcome, step.notes = "refused", [row.refusal]
    else:
        extra = {kept[plain(h)]: v for h, v in row.details["extra"].items() if plain(h) in kept}
        try:
            step.writes = clean_details({**row.details, "extra": extra})
        except Refused as refusal:
            step.outcome, step.notes = "refused", [refusal.say(gettext)]
    return step


def _point_out_namesakes(steps: list[RowPlan]) -> None:
    """Two rows that nothing tells apart may be one person, typed twice."""
    first: dict[str, RowPlan] = {}
    for step in (each for each in steps if each.outcome in ("added", "matched")):
        earlier = first.setdefault(repr(step.row.details), step)
        if earlier is not step and step.is_new:
            cause = phrase(
                "%(place)s is just the same. They are taken as two people: leave one out if not.",
                place=earlier.row.place,
            )
            step.notes.append(cause.say(gettext))


def _settle(
    step: RowPlan, finding: PersonOrCandidates, choices: Sequence[str], claimed: set[KnownPerson]
) -> None:
    if isinstance(finding, list):
        step.candidates = [each.details.copy() for each in finding]
        chosen = [k for k in finding if str(k.details["person"]) in choices and k not in claimed]
        if not chosen or SKIP in choices:
            is_settled = NEW in choices or not finding
            step.outcome = "left_out" if SKIP in choices else "added" if is_settled else "unsettled"
            return
        claimed.add(finding := chosen[0])
    if SKIP in choices:
        step.outcome = "left_out"
        return
    step.outcome, step.known = "repeated" if finding.kept.listed else "matched", finding.kept
    if finding.merged_into:
        # What the duplicate had is old news, and must not replace what was kept.
        fresh = {key for key, _, _ in _differing(finding.details, step.writes)} - {"number"}
        writes = {key: value for key, value in step.writes.items() if key in {*fresh, "extra"}}
        step.writes = cast(Details, writes)


def _apply(step: RowPlan, directory: Directory, taken: set[str], for_entry: bool) -> None:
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
    # A spreadsheet program drops the zeros of 007.
    is_same = number and number.lstrip("0") == old.get("number", "").lstrip("0")
    if number and (is_same or for_entry or number in taken):
        del step.writes["number"]
        if not (for_entry or old):
            cause = phrase("The number %(number)s is taken, so the next is given.", number=number)
            step.notes.append(cause.say(gettext))
    taken.add(step.writes.get("number", ""))
    if step.known is None:
        step.known, step.is_new = KnownPerson(step.writes, listed=True), True
        directory.add(step.known)
        return
    unit = step.writes.get("unit")
    if directory.answers_to(step.known, step.row.details):
        step.writes.pop("name", None)
    step.changes, step.writes = _changes(old, step, for_entry)
    step.known.details = old | step.writes
    if unit:
        step.known.details["unit"] = unit
    if "name" in step.writes:
        directory.add(step.known)
    step.known.listed = True


def _changes(old: Details, step: RowPlan, for_entry: bool) -> tuple[list[Change], Details]:
    new = step.writes
    unchanged = {"extra", *(("joined", "left") if for_entry else ())}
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


def _differing(old: Mapping[str, Any], new: Mapping[str, Any]) -> list[Change]:
    return [
        (key, old.get(key), value)
        for key, value in new.items()
        if plain(str(old.get(key))) != plain(str(value))
    ]
