"""A ranking as pictures: a tournament's, its teams', or a club evening's."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from frame.sharing.canvas import (
    BRASS,
    FADED,
    INK,
    JADE,
    MIDDLE,
    RULE,
    SHEET,
    VERMILION,
    WIDTH,
    Picture,
    Type,
    box,
    circle,
)
from frame.sharing.sheet import MARGIN, ROOM, Letterhead, Sheet

MOST_ROWS = 25
MEDALS = {1: VERMILION, 2: JADE, 3: "#8a6318"}
_ROW, _RANK, _FIGURE = 80, 116, 156


class Row(NamedTuple):
    # None for somebody who has none.
    rank: int | None
    name: str
    # Up to three, as they are to be read. The first is the one that ranks.
    figures: Sequence[str]
    # In smaller type beside the name, such as a unit.
    note: str = ""
    # A heading stands above the first row of each, such as a stage.
    section: str = ""


class Ranking(NamedTuple):
    subject: str
    # Over the names, and then over each figure.
    headings: Sequence[str]
    rows: Sequence[Row]
    provisional: bool = False

    @property
    def rows_a_picture(self) -> int:
        """About as many in each, so that the last is not left with one."""
        pictures = -(-len(self.rows) // MOST_ROWS)
        return -(-len(self.rows) // pictures) if pictures else MOST_ROWS


def ranking_pictures(
    head: Letterhead, ranking: Ranking, start: int = 0, stop: int | None = None
) -> list[Picture]:
    """All of them, or those that begin between two rows."""
    starts = range(0, len(ranking.rows), ranking.rows_a_picture)
    pictures = []
    for number, first in enumerate(starts, 1):
        if first < start or (stop is not None and first >= stop):
            continue
        sheet, subject = Sheet(head), ranking.subject
        if len(starts) > 1:
            parts = {"subject": subject, "number": number, "count": len(starts)}
            subject = _("%(subject)s (%(number)s of %(count)s)") % parts
        sheet.subject(subject, ranking.provisional)
        draw_rows(sheet, ranking.headings, ranking.rows[first : first + starts.step])
        pictures.append(sheet.finish(subject, _("Scan for the latest results")))
    return pictures


def draw_rows(sheet: Sheet, headings: Sequence[str], rows: Sequence[Row]) -> None:
    left, count = MARGIN + _RANK + 8, len(headings) - 1
    ends = [WIDTH - MARGIN - 20 - _FIGURE * n for n in reversed(range(count))]
    room = WIDTH - MARGIN - 20 - _FIGURE * count - left
    name_room = room * 0.48 if any(row.note for row in rows) else room
    sheet.path(box(MARGIN, sheet.y, ROOM, 64), INK)
    y, label = sheet.y + 32, Type(28, SHEET, "bold")
    sheet.text(_("Rank"), MARGIN + _RANK / 2, y, _RANK - 16, label)
    sheet.text(headings[0], left, y, room, label._replace(align="left"))
    for heading, end in zip(headings[1:], ends, strict=True):
        sheet.text(heading, end, y, _FIGURE - 16, label._replace(align="right"), 56)
    sheet.y += 64
    section = ""
    for number, row in enumerate(rows):
        if row.section != section:
            section = row.section
            sheet.path(box(MARGIN, sheet.y, ROOM, 48), RULE)
            sheet.text(section, MIDDLE, sheet.y + 24, ROOM, Type(28, INK, "bold"))
            sheet.y += 48
        sheet.path(box(MARGIN, sheet.y, ROOM, _ROW), "#f9f3e3" if number % 2 else SHEET)
        y = sheet.y + _ROW / 2
        _draw_rank(sheet, row.rank, y)
        own_room = name_room if row.note else room
        sheet.text(row.name, left, y, own_room - 12, Type(42, INK, "bold", "left"), _ROW - 6)
        note = Type(28, FADED, align="left")
        sheet.text(row.note, left + name_room, y, room - name_room, note, _ROW - 6)
        styles = [Type(42, VERMILION, "bold", "right"), *[Type(36, align="right")] * (count - 1)]
        for figure, end, style in zip(row.figures, ends, styles, strict=True):
            sheet.text(figure, end, y, _FIGURE - 16, style)
        sheet.y += _ROW
    sheet.path(box(MARGIN, sheet.y, ROOM, 3), BRASS)


def _draw_rank(sheet: Sheet, rank: int | None, y: float) -> None:
    x, medal = MARGIN + _RANK / 2, MEDALS.get(rank or 0)
    if medal:
        sheet.path(circle(x, y, 29), medal)
    sheet.text(str(rank or "—"), x, y, _RANK - 16, Type(38, SHEET if medal else FADED, "bold"))
