"""Giving final standings a header and columns, where they were typed as loose lines."""

import re
from dataclasses import replace

from frame.phrases import phrase
from frame.refusals import Refused
from sheets.cells import Sheet, SheetRow
from sheets.fields import Field, loose_field_of, normalized, without_asides
from sheets.figures import points_of, rank_of
from sheets.free_text import split_at_spaces
from sheets.names import looks_like_name, looks_like_unit
from sheets.rosters import no_list_found

RANK_HEADING = re.compile(
    "(个人|個人|最终|最終|总|决赛|決賽|获奖|获得|比赛)?(名次|排名|排位|奖项|等次)"
    "|(final)?(rank(ing)?|plac(e|ing)|pos(ition)?|rk)"
)
# The likeliest first.
POINTS_HEADINGS = [
    re.compile(each)
    for each in (
        "总?[标標][准準]分|matchpoints",
        "总[积積]分|总分|总成绩|total(points|score)?|合计",
        "[积積]分|得分|分[数數]|成[绩績]|points|pts|score",
        ".*(分|points)",
    )
]
_HEADER = {0: "名次", 1: "姓名", 2: "单位", 3: "积分"}
_BETWEEN = re.compile(r"[\t，；;|、:：]|(?<!\d),|,(?!\d)")
_RANK_FIRST = re.compile(r"^((?:并列)?(?:第\S{1,4}?名|[冠亚季殿]军)|\d+[.．)）](?=\D))")


def heading_word(text: str) -> str:
    return re.sub(r"[\W_]", "", without_asides(normalized(text)))


def header_row(sheet: Sheet) -> SheetRow | None:
    """The first row that heads a column of names."""
    for row in sheet.rows:
        is_named = {Field.NAME, Field.SURNAME} & set(map(loose_field_of, row.cells.values()))
        if is_named and len(row.cells) > 1 and not any(map(rank_of, row.cells.values())):
            return row
    return None


def as_table(sheet: Sheet) -> tuple[Sheet, list[SheetRow]]:
    """The sheet with a header over all its people; and the lines that were left out as notes."""
    header = header_row(sheet)
    if header is None:
        return _under_new_header(sheet)
    columns, rows = _columns_under(header), []
    for row in sheet.rows:
        is_short = len(row.cells) != len(header.cells) if sheet.ragged else len(row.cells) == 1
        people = _people_in(row) if row.number > header.number and is_short else []
        if people and (sheet.ragged or 0 in people[0]):
            cells = ({columns[at]: each[at] for at in each if at in columns} for each in people)
            rows += [SheetRow(row.number, dict(sorted(each.items()))) for each in cells]
        else:
            rows.append(row)
    return replace(sheet, rows=rows, ragged=False), []


def _under_new_header(sheet: Sheet) -> tuple[Sheet, list[SheetRow]]:
    if any(map(_heads_no_names, sheet.rows)):
        raise no_list_found()
    lines = [(row, _people_in(row)) for row in sheet.rows]
    first = next((row.number for row, people in lines if people and 0 in people[0]), 0)
    rows, notes = [SheetRow(0, _HEADER)], []
    for row, people in lines:
        # A line with no rank shares the one above, if it is somebody's at all.
        is_person = people and (0 in people[0] or looks_like_name(people[0][1]))
        if is_person and row.number >= first:
            rows += [SheetRow(row.number, each) for each in people]
        else:
            notes.append(row)
    return replace(sheet, rows=rows, ragged=False), notes


def _heads_no_names(row: SheetRow) -> bool:
    """As the teams' standings do: every heading is known, and none is for a person's name."""
    patterns = (RANK_HEADING, *POINTS_HEADINGS)
    return len(row.cells) > 1 and all(
        loose_field_of(text) or any(each.fullmatch(heading_word(text)) for each in patterns)
        for text in row.cells.values()
    )


def _columns_under(header: SheetRow) -> dict[int, int]:
    """Where this header has each column of `_HEADER`."""
    words = {column: heading_word(text) for column, text in header.cells.items()}
    fields = {column: loose_field_of(text) for column, text in header.cells.items()}
    found = (
        [column for column in words if RANK_HEADING.fullmatch(words[column])],
        [column for column in words if fields[column] is Field.NAME],
        [column for column in words if fields[column] is Field.UNIT],
        [column for each in POINTS_HEADINGS for column in words if each.fullmatch(words[column])],
    )
    return {at: columns[0] for at, columns in enumerate(found) if columns}


def _people_in(row: SheetRow) -> list[dict[int, str]]:
    """By the columns of `_HEADER`, told apart by their look. Those who tie may share a line."""
    words = [*row.cells.values()]
    if len(words) == 1 or rank_of(words[0]) is None:
        parts = _BETWEEN.split(_RANK_FIRST.sub("\\1\t", "\t".join(words)))
        words = [word for part in parts for word in split_at_spaces(part)]
    shared = {0: words.pop(0)} if words and rank_of(words[0]) else {}
    numbers = [word for word in words if points_of(word, "," in word) is not None]
    texts = [word for word in words if word not in numbers and any(map(str.isalnum, word))]
    if not texts:
        return []
    if len(numbers) > 1 and (shared or looks_like_name(texts[0])):
        cause = phrase("This row has several numbers. Put a header above the columns.")
        raise Refused("no_header", cause, row.number)
    points = {3: numbers[0]} if numbers else {}
    names = [text for text in texts if looks_like_name(text) and not looks_like_unit(text)]
    if not re.search("、".join(map(re.escape, names[:2])), row.line) or not names:
        names = names[:1] or texts[:1]
    unit = " ".join(text for text in texts if text not in names).strip("()（）")
    return [shared | {1: name} | ({2: unit} if unit else {}) | points for name in names]
