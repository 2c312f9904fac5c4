"""Finding the people on a sheet that has no header: a chain, typed lines, or bare columns."""

import re

from frame.phrases import phrase
from sheets import chains, free_text, surrounding_text
from sheets.cells import Sheet, SheetRow
from sheets.contents import PersonCells, Section, SheetContents
from sheets.fields import Field, field_of
from sheets.guesses import Guesses
from sheets.headers import Header, field_by_content
from sheets.names import looks_like_name, looks_like_unit
from sheets.values import is_role

_SAMPLE = 200
_SEAT = re.compile(r"[东南西北東][家位]?|第?[\d一二三四五六](台|号位|座)")
_HEAD_COUNT = re.compile(r" ?[(（]共?\d+[人名][)）]$")


def lines_of(sheet: Sheet) -> list[tuple[int, str]]:
    return [(row.number, row.line or "\t".join(row.cells.values())) for row in sheet.rows]


def read_lines(sheet: Sheet, guesses: Guesses, *, is_pasted: bool) -> SheetContents:
    """Nothing, unless most lines look like people. What somebody pasted is taken on trust."""
    lines = [(row, each) for row, line in lines_of(sheet) for each in chains.entries_of(line)]
    is_chain = chains.is_chain([line for _, line in lines])
    words = _further_words([line for _, line in lines[:_SAMPLE]], guesses)
    contents, seen, has_begun = SheetContents([Section()]), set(), False
    for row, line in lines:
        text, is_entry = chains.without_number(line), chains.is_numbered(line)
        if not any(map(str.isalnum, text)) and not text.startswith("="):
            continue
        found = free_text.people_in(line, one_name=words == "unit")
        if words == "whole":
            found = [{Field.NAME: " ".join(text.split())}]
        cells = [PersonCells(row, each) for each in found]
        # A chat's history has the whole chain again each time that somebody joins it.
        is_repeat = is_entry and line[0].isdigit() and line in seen
        seen.add(line)
        if is_chain and not is_entry:
            is_people = has_begun and bool(found) and all(map(_is_convincing, found))
        else:
            is_people = bool(found) and (is_entry or not _is_heading(text, found))
        if is_people and not is_repeat and not _is_notice(text, found, is_entry):
            contents.add(cells)
            has_begun = True
        elif (unit := _unit_heading(text, is_chain and not has_begun)) is not None:
            contents.sections.append(Section(unit=unit, label=surrounding_text.unit_label(text)))
        else:
            contents.pass_over(row, line, None if text[0] == "#" else next(iter(cells), None))
            if not has_begun:
                contents.titles.append(text)
    contents.is_chain = is_chain
    people = [each.cells for each in contents.people()]
    convincing = sum(map(_is_convincing, people))
    is_list = 2 * convincing > len(people) and (is_chain or convincing >= len(contents.passed_over))
    is_tagged = is_chain and any("接龙" in title for title in contents.titles)
    return contents if is_list or is_tagged or is_pasted else SheetContents()


def header_by_content(sheet: Sheet) -> Header | None:
    """For a table whose columns have no heading, or none that is known. It may find no names."""
    wide = [row for row in sheet.rows[:_SAMPLE] if len(row.cells) > 1]
    if not wide or 2 * len(wide) < len(sheet.rows[:_SAMPLE]):
        return None
    top = wide[0] if _is_unknown_header(wide) else None
    body = [row for row in wide if row is not top]
    labels = (cell for row in body for cell in row.cells.values() if not is_role(cell))
    if any(field_of(cell) and cell not in ("会员", "单位") for cell in labels):
        return None
    headings = dict(top.cells) if top else {}
    first = min(wide[0].cells)
    if field_of(headings.get(first, "")) is Field.UNIT and is_role(wide[-1].cells.get(first, "")):
        return None  # 队名 labels its own row, as 队员 does.
    columns = sorted({column for row in wide for column in row.cells})
    fields = {
        column: field_of(headings.get(column, ""))
        or field_by_content([row.cells[column] for row in body if column in row.cells])
        for column in columns
    }
    names = [column for column in columns if fields[column] is Field.NAME]
    if top:
        fields |= {c: None for c in names[1:] if not _SEAT.fullmatch(headings.get(c, ""))}
    elif len(names) == 1 and Field.UNIT not in fields.values():
        words = (c for c in columns if not fields[c] and _holds_words(body, c))
        fields |= dict.fromkeys([*words][:1], Field.UNIT)
    return Header(headings, fields, first_row=(top.number if top else wide[0].number - 1) + 1)


def _is_unknown_header(rows: list[SheetRow]) -> bool:
    first = rows[0].cells.values()
    if any(re.search(r"\d{3}|^\d+$", cell) for cell in first):
        return False
    if any(field_of(cell) and not is_role(cell) for cell in first):
        return True
    has_digits = all(any(map(str.isdigit, "".join(row.cells.values()))) for row in rows[1:])
    return len(rows) > 1 and (
        not any(map(looks_like_name, first)) or (has_digits and len(rows) > 3)
    )


def _holds_words(rows: list[SheetRow], column: int) -> bool:
    cells = [row.cells[column] for row in rows if column in row.cells]
    return all(len(cell) > 1 and not free_text.is_remark(cell) for cell in cells)


def _further_words(lines: list[str], guesses: Guesses) -> str:
    example = next((line for line in lines if _has_further_words(line)), None)
    if example is None:
        return "names"
    return guesses.decide(
        "words",
        phrase("What follows the first name in “%(line)s”?", line=" ".join(example.split())[:40]),
        {
            "names": phrase("More names, where they look like names"),
            "unit": phrase("The unit"),
            "whole": phrase("Nothing: each line is one name"),
        },
        "unit" if free_text.second_words_are_units(lines) else "names",
    )


def _has_further_words(line: str) -> bool:
    found = free_text.people_in(line)
    text = chains.without_number(line)
    is_more = len(found) > 1 or any(Field.UNIT in each for each in found)
    return (is_more or ", " in text) and not surrounding_text.is_sentence(text)


def _is_convincing(found: dict[Field, str]) -> bool:
    name = found.get(Field.NAME, "")
    is_mobile = re.fullmatch(r"1[3-9]\d{9}", found.get(Field.PHONE, ""))
    has_detail = bool(is_mobile or Field.SEX in found)
    return looks_like_name(name) or (has_detail and name.isalpha() and not looks_like_unit(name))


def _is_heading(text: str, found: list[dict[Field, str]]) -> bool:
    """A title, a unit's name or a sentence, in a list whose lines have no numbers."""
    if any(map(_is_convincing, found)):
        return False
    return surrounding_text.is_note(text) or _unit_heading(text, False) is not None


def _is_notice(text: str, found: list[dict[Field, str]], is_entry: bool) -> bool:
    """An example, a contact or a rule. It may well have a number, or a name in it."""
    first = re.split(r"[\s,，]", text)[0]
    if surrounding_text.is_example(first) or surrounding_text.is_notice(text):
        return True
    if not is_entry and surrounding_text.is_footer(first):
        return True
    return surrounding_text.is_sentence(text) and not all(map(_is_convincing, found))


def _unit_heading(text: str, is_notice: bool) -> str | None:
    """In a chain's notice a bare unit is the host's name, not the team's."""
    unit = surrounding_text.unit_named_in(re.split("[\t,;|，；]", text))
    bare = [_HEAD_COUNT.sub("", text.rstrip(":：")).strip("【】[]〖〗")]
    if unit is None and surrounding_text.is_unit_alone(bare) and (not is_notice or bare != [text]):
        return surrounding_text.unit_alone(bare)
    return unit
