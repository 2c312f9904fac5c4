"""The people in an entry form, a members' list or pasted text."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from frame.phrases import Phrase, phrase
from frame.refusals import Refused
from sheets import chains, limits
from sheets.cells import Sheet
from sheets.contents import PersonCells, SheetContents
from sheets.dates import DateStyle, guess_style
from sheets.fields import Field, normalized
from sheets.files import ListFile
from sheets.guesses import Guess, Guesses
from sheets.headerless import header_by_content, lines_of, read_lines
from sheets.labelled_forms import read_forms
from sheets.people import ListedPerson, RowLocation, read_person
from sheets.repeats import merge_repeats
from sheets.sections import read_tables
from sheets.units import assign_units
from sheets.values import says_former

_SAMPLE_SHEET = re.compile("示例|样例|范例|样表|说明|模板|example|sample|instructions")
_RECORDS = re.compile(
    "[缴交会收经]费|收支|账|捐|签到|考勤|成绩|积分|名次|排名|对阵|获奖|裁判|dues|fees|payments|results"
)
_ROSTER = re.compile("名[单册]|报名|通讯录|在册|members|roster")
_PAYMENT = re.compile("金额|amount|[缴交]费(年度|日期|时间)")
_FORMER = re.compile("退会|离会|已退|退出|已故|去世|注销|former|resigned")


@dataclass(frozen=True, slots=True)
class Problem:
    place: RowLocation
    cause: Phrase
    name: str = ""


@dataclass(frozen=True, slots=True)
class PassedOver:
    """A note or an example, listed so that the user sees that nobody was missed."""

    place: RowLocation
    text: str
    # Who the row is, should the user say that it is somebody after all.
    person: ListedPerson | None


@dataclass
class Roster:
    people: list[ListedPerson] = field(default_factory=list)
    # Leaders and coaches who are named around a table, and not in it.
    officials: list[ListedPerson] = field(default_factory=list)
    # Rows that gave nobody, though they seem meant to.
    refused: list[Problem] = field(default_factory=list)
    # Rows of somebody who is on an earlier one.
    repeated: list[Problem] = field(default_factory=list)
    passed_over: list[PassedOver] = field(default_factory=list)
    # By the name of the sheet, which is empty if there is only one.
    guesses: list[tuple[str, Guess]] = field(default_factory=list)

    @property
    def problems(self) -> list[Problem]:
        doubts = [Problem(p.place, doubt, p.name) for p in self.people for doubt in p.doubts]
        found = [*self.refused, *self.repeated, *doubts]
        return sorted(found, key=lambda each: (each.place.sheet, each.place.row))

    @property
    def is_empty(self) -> bool:
        return not self.people and not self.refused


@dataclass(eq=False)
class _Reading:
    sheet: Sheet
    contents: SheetContents
    guesses: Guesses

    @property
    def has_header(self) -> bool:
        return any(s.header and s.header.is_named for s in self.contents.sections)

    def is_about(self, topic: re.Pattern[str]) -> bool:
        return any(
            topic.search(normalized(t)) for t in (self.sheet.name, *self.contents.titles[:1])
        )

    @property
    def has_payments(self) -> bool:
        return any(_PAYMENT.search(normalized(each)) for each in self.contents.headings())


def no_list_found() -> Refused:
    cause = phrase(
        "No list of people was found. Put a header above the names, with 姓名 or Name in it, "
        "and save the table as an .xlsx or CSV file."
    )
    return Refused("no_table", cause)


def read_roster(file: ListFile, answers: Mapping[str, str] = {}, prefix: str = "") -> Roster:
    """`answers` overrule the guesses with those keys, each of which begins with `prefix`."""
    readings = [
        _read_sheet(sheet, Guesses(f"{prefix}{at}.", answers), file.is_pasted)
        for at, sheet in enumerate(file.sheets())
        if sheet.rows
    ]
    if not readings:
        raise Refused("empty", phrase("The file is empty. Choose the one that has the names."))
    roster, likely = Roster(), _likely_rosters(readings)
    asked = [Guesses(each.guesses.prefix, answers) for each in readings]
    chosen = [
        each
        for each, guesses in zip(readings, asked, strict=True)
        if _is_chosen(each, each in likely, len(readings), guesses)
    ]
    for reading, guesses in zip(readings, asked, strict=True):
        if reading in chosen:
            _add(roster, reading, file.name, reading.sheet.name if len(chosen) > 1 else "")
            guesses.made |= reading.guesses.made
        name = reading.sheet.name if len(readings) > 1 else ""
        roster.guesses += [(name, guess) for guess in guesses.made.values()]
    if roster.is_empty:
        for reading in [each for each in chosen if each.has_header][:1]:
            last = RowLocation(reading.sheet.rows[-1].number)
            roster.refused.append(Problem(last, phrase("There is a header, but no name under it.")))
    if len(roster.people) > limits.MOST_PEOPLE:
        raise limits.too_many_rows()
    return roster


def _read_sheet(sheet: Sheet, guesses: Guesses, is_pasted: bool) -> _Reading:
    """If no layout finds anybody, the columns are kept, for the user to say which has the names."""
    best = _Reading(sheet, SheetContents(), guesses)
    for reading in _layouts(sheet, guesses, is_pasted):
        # A form that nobody filled in, or a table of something else, is not read more loosely.
        if reading.contents.has_people() or len(reading.contents.headings()) > 1:
            return reading
        if any(section.header for section in reading.contents.sections):
            best = reading
    return best


def _layouts(sheet: Sheet, guesses: Guesses, is_pasted: bool) -> Iterator[_Reading]:
    """The sheet as each layout would have it, from the surest to the loosest."""
    is_text = sheet.ragged or all(len(row.cells) < 2 for row in sheet.rows)
    if not (is_text and chains.is_chain([line for _, line in lines_of(sheet)])):
        its = guesses.afresh()
        yield _Reading(sheet, read_tables(sheet, its), its)
        yield _Reading(sheet, read_forms(sheet), guesses.afresh())
    # Cells that are copied from a spreadsheet have tabs between them.
    is_typed = is_pasted and not any("\t" in row.line for row in sheet.rows)
    if not (is_text or is_typed) and (header := header_by_content(sheet)):
        its = guesses.afresh()
        yield _Reading(sheet, read_tables(sheet, its, header), its)
    its = guesses.afresh()
    yield _Reading(sheet, read_lines(sheet, its, is_pasted=is_pasted), its)


def _likely_rosters(readings: list[_Reading]) -> list[_Reading]:
    """Samples, hidden sheets, dues and former members are read only if nothing else has people."""

    def rank(each: _Reading) -> tuple[bool, ...]:
        is_aside = each.sheet.hidden or bool(_SAMPLE_SHEET.search(normalized(each.sheet.name)))
        is_unfilled_form = each.has_header and len(each.contents.headings()) > 1
        has_people = each.contents.has_people()
        return (
            not has_people and not is_unfilled_form,
            is_aside,
            not has_people,
            each.is_about(_FORMER),
            each.is_about(_RECORDS) or (each.has_payments and not each.is_about(_ROSTER)),
            not each.has_header,
        )

    best = min(map(rank, readings))
    return [each for each in readings if rank(each) == best]


def _is_chosen(reading: _Reading, is_likely: bool, sheets: int, guesses: Guesses) -> bool:
    is_former = is_likely and any(map(says_former, (reading.sheet.name, *reading.contents.titles)))
    if sheets == 1 and not is_former:
        return True
    options = {"read": phrase("Import it"), "skip": phrase("Leave it out")}
    question = (
        phrase("This sheet seems to list former members. Import it?")
        if is_former
        else phrase("Import this sheet?")
    )
    guessed = "read" if is_likely else "skip"
    return guesses.decide("sheet", question, options, guessed, is_ambiguous=is_former) == "read"


def _add(roster: Roster, reading: _Reading, file_name: str, sheet_name: str) -> None:
    contents, guesses = reading.contents, reading.guesses
    if contents.has_people():
        contents.apply_role_headings()
        assign_units(contents, reading.sheet, file_name, guesses)
    found = list(contents.people())
    days = [(p.row, p.cells[f]) for p in found for f in (Field.JOINED, Field.LEFT) if f in p.cells]
    style, people = guess_style(days, guesses), []
    for cells in found:
        place = RowLocation(cells.row, sheet_name)
        try:
            people.append(read_person(place, cells, style))
        except Refused as refusal:
            roster.refused.append(Problem(place, refusal.cause, cells.cells.get(Field.NAME, "")))
    around = [each for section in contents.sections for each in section.officials]
    officials = [each for cells in around if (each := _person_or_none(cells, sheet_name, style))]
    is_dues = reading.has_payments and not reading.is_about(_ROSTER)
    kept, repeats = merge_repeats([*people, *officials], by_name_alone=is_dues)
    rows_around = {each.row for each in around}
    for person in kept:
        (roster.officials if person.place.row in rows_around else roster.people).append(person)
    for repeat, first in repeats:
        if not (repeat.role or first.role):
            cause = phrase(
                "The same person as in row %(row)s, so counted once.", row=first.place.row
            )
            roster.repeated.append(Problem(repeat.place, cause, repeat.name))
    units = {each.unit for each in people}
    for row in contents.passed_over:
        maybe = _person_or_none(row.person, sheet_name, style) if row.person else None
        if maybe and not maybe.unit and len(units) == 1:
            maybe = replace(maybe, unit=people[0].unit)
        roster.passed_over.append(PassedOver(RowLocation(row.row, sheet_name), row.text, maybe))


def _person_or_none(cells: PersonCells, sheet: str, style: DateStyle) -> ListedPerson | None:
    try:
        return read_person(RowLocation(cells.row, sheet), cells, style)
    except Refused:
        return None
