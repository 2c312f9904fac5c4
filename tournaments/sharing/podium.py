"""The podium: the first three on their steps, and the rest of the first eight below."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from frame.sharing.canvas import BRASS, FADED, GOLD, INK, MIDDLE, SHEET, Picture, Type, box
from frame.sharing.ranking import MEDALS, Ranking, Row, draw_rows
from frame.sharing.sheet import MARGIN, ROOM, Letterhead, Sheet

_PLACES, _MOST_ROWS = 8, 12
_STEP = 300
_HEIGHTS = {1: 360, 2: 290, 3: 230}
# From the middle, in the order of the ranking.
_OFFSETS = (0, -_STEP - 8, _STEP + 8)
_CROWN = "m-44 0l-10 -56 30 26 24 -42 24 42 30 -26 -10 56z"


def podium_picture(head: Letterhead, subject: str, ranking: Ranking, is_finished: bool) -> Picture:
    """Those who tie stand equally high."""
    placed = [row for row in ranking.rows if row.rank and row.rank <= _PLACES]
    sheet = Sheet(head, title_size=72)
    sheet.subject(subject, provisional=not is_finished)
    floor = sheet.y + _HEIGHTS[1] + 290
    for row, offset in zip(placed, _OFFSETS, strict=False):
        _draw_step(sheet, row, placed, ranking.headings[1], MIDDLE + offset, floor)
    sheet.path(box(MARGIN, floor, ROOM, 12), BRASS)
    sheet.y = floor + 12
    if rest := placed[len(_OFFSETS) : _MOST_ROWS]:
        sheet.y += 44
        draw_rows(sheet, ranking.headings, rest)
    if more := placed[_MOST_ROWS:]:
        sheet.y += 18
        sheet.write(_("Others who tie: %(count)s") % {"count": len(more)}, Type(32, FADED))
    return sheet.finish(subject, _("Scan for the full results"))


def _draw_step(
    sheet: Sheet, row: Row, placed: Sequence[Row], heading: str, x: float, floor: float
) -> None:
    rank, room = row.rank or 0, _STEP - 16
    top = floor - _HEIGHTS[rank]
    title = {1: _("Champion"), 2: _("Runner-up"), 3: _("Third place")}[rank]
    if sum(each.rank == rank for each in placed) > 1:
        title = _("%(title)s (tied)") % {"title": title}
    sheet.path(box(x - _STEP / 2, top, _STEP, floor - top), MEDALS[rank])
    sheet.path(box(x - _STEP / 2 + 12, top + 12, _STEP - 24, floor - top - 24), stroke=GOLD)
    middle = (top + floor) / 2
    sheet.text(title, x, middle - 28, room - 40, Type(84 if rank == 1 else 68, SHEET, "serif"))
    sheet.text(f"{heading} {row.figures[0]}", x, middle + 56, room - 40, Type(32, GOLD, "bold"))
    if row.note:
        sheet.text(row.note, x, top - 42, room, Type(30, FADED), 76)
        top -= 68
    sheet.text(row.name, x, top - 68, room, Type(76 if rank == 1 else 64, INK, "serif"), 116)
    if rank == 1:
        sheet.path(f"M{x} {top - 136:g}{_CROWN}", BRASS)
