"""Which unit each person is entered for: a column's, or one that is named around the table."""

import re
from itertools import pairwise

from frame.phrases import Phrase, phrase, quoted
from sheets.cells import Sheet
from sheets.contents import Section, SheetContents
from sheets.fields import Field, normalized
from sheets.guesses import TYPED, Guesses
from sheets.headers import team_likeness
from sheets.titles import TitleUnit, unit_in_title
from sheets.values import is_nothing, is_team_official

_DITTO = ("同上", "〃", '"', "′′", "''", "ditto")


def assign_units(contents: SheetContents, sheet: Sheet, file_name: str, guesses: Guesses) -> None:
    """Give each person their unit, in place."""
    sections = [section for section in contents.sections if section.people]
    for section in sections:
        _repeat_dittos(section)
    in_column = [section for section in sections if _has_units(section)]
    titles = [*contents.titles[:8], sheet.name, re.sub(r"\.\w{1,5}$", "", file_name)]
    named = [*filter(None, map(unit_in_title, titles))]
    guessed, is_ambiguous = _likeliest(
        sections, in_column, [] if contents.is_chain else named, titles
    )
    choice = guesses.decide(
        "unit",
        phrase("Which unit do these people belong to?"),
        _options(sections, in_column, named),
        guessed,
        is_ambiguous=is_ambiguous,
        takes_text=True,
    )
    if choice in ("column", "both"):
        _fill_blanks([each for each in in_column if not each.unit], sheet, guesses)
    for section in sections:
        for person in (*section.people, *section.officials):
            own = person.cells.pop(Field.UNIT, "")
            if unit := _unit(choice, section.unit, own):
                person.cells[Field.UNIT] = unit
        units = {person.cells.get(Field.UNIT) for person in section.people}
        if len(units) == 1 and (unit := units.pop() or ""):
            for official in section.officials:
                official.cells.setdefault(Field.UNIT, unit)


def _unit(choice: str, above: str, own: str) -> str:
    match choice:
        case "column":
            return own or above
        case "above":
            return above or own
        case "both":
            return above if is_nothing(own) else above + own
    return "" if choice == "none" else choice.removeprefix(TYPED).strip()


def _has_units(section: Section) -> bool:
    return any(Field.UNIT in person.cells for person in section.people)


def _heading(section: Section) -> str:
    header = section.header
    columns = header.blocks[0].columns.get(Field.UNIT) if header else None
    return header.headings.get(columns[0], "") if header and columns else ""


def _likeliest(
    sections: list[Section], in_column: list[Section], named: list[TitleUnit], titles: list[str]
) -> tuple[str, bool]:
    """The guess, and whether it is too doubtful to go by without asking."""
    column = team_likeness(_heading(in_column[0])) if in_column else -1
    if above := next((section for section in sections if section.unit), None):
        return "above" if team_likeness(above.label) > column else "column", False
    teams = [unit.name for unit in named if unit.kind == "team"]
    is_members = any("会员" in title for title in titles)
    if teams and column < (0 if is_members else 1):
        return TYPED + teams[0], False
    return ("column", False) if in_column else ("none", any(u.kind == "host" for u in named))


def _options(
    sections: list[Section], in_column: list[Section], named: list[TitleUnit]
) -> dict[str, Phrase | str]:
    options: dict[str, Phrase | str] = {}
    above = [*dict.fromkeys(quoted(section.unit) for section in sections if section.unit)][:3]
    if above:
        options["above"] = phrase("%(units)s, as written above the names", units=above)
    if in_column:
        heading = quoted(_heading(in_column[0]))
        options["column"] = (
            phrase("As in the column %(heading)s", heading=heading)
            if heading
            else phrase("As written beside each name")
        )
    if above and in_column:
        own = next(p.cells[Field.UNIT] for p in in_column[0].people if Field.UNIT in p.cells)
        options["both"] = phrase("Both together, as in %(unit)s", unit=quoted(above[0] + own))
    options |= {TYPED + unit.name: unit.name for unit in named}
    return options | {"none": phrase("No unit")}


def _repeat_dittos(section: Section) -> None:
    above: dict[Field, str] = {}
    for person in section.people:
        for field in (Field.UNIT, Field.ROLE):
            if not (text := person.cells.get(field)) or person.is_verbatim:
                continue
            if normalized(text) in _DITTO and field in above:
                person.cells[field] = above[field]
            else:
                above[field] = text


def _fill_blanks(sections: list[Section], sheet: Sheet, guesses: Guesses) -> None:
    """Merged cells, once saved as CSV, leave each unit beside the first of its people only."""
    sections = [section for section in sections if _is_unit_written_once(section)]
    if not sections:
        return
    first = sections[0]
    assert first.header
    columns, likeness = first.header.blocks[0].columns, team_likeness(_heading(first))
    heads = [person for person in first.people if Field.UNIT in person.cells]
    are_teams = all(is_team_official(person.cells.get(Field.ROLE, "")) for person in heads)
    leads = columns[Field.UNIT] < columns.get(Field.NAME, [])
    has_units = [Field.UNIT in person.cells for person in first.people]
    # No unit has one person only, as no cell is merged with nothing.
    are_groups = (True, True) not in pairwise([*has_units, True]) and not sheet.records_merges
    is_likely = likeness > 0 and (are_teams or (leads and (likeness > 2 or are_groups)))
    blank = next(person for person in first.people if Field.UNIT not in person.cells)
    answer = guesses.decide(
        "blank_units",
        phrase("What does an empty unit mean, as in row %(row)s?", row=blank.row),
        {"none": phrase("No unit"), "above": phrase("The same as the row above")},
        "above" if is_likely else "none",
        is_ambiguous=leads and likeness > 0 and not are_teams,
        row=blank.row,
    )
    for section in sections if answer == "above" else ():
        unit = ""
        for person in section.people:
            unit = person.cells.setdefault(Field.UNIT, unit)


def _is_unit_written_once(section: Section) -> bool:
    header, people = section.header, section.people
    if not header or header.is_exported or Field.UNIT not in header.blocks[0].columns:
        return False
    # Where a team is one row, each of its people has the row's unit.
    units = [*{p.row: p.cells[Field.UNIT] for p in people if Field.UNIT in p.cells}.values()]
    has_blanks = any(Field.UNIT not in person.cells for person in people)
    return has_blanks and Field.UNIT in people[0].cells and len(set(units)) == len(units)
