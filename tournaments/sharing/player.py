"""One player's result: their rank, their prizes, and each round."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from frame.numbers import decimal, places_for, signed
from frame.sharing.canvas import (
    BRASS,
    FADED,
    GOLD,
    INK,
    MIDDLE,
    RULE,
    SHEET,
    VERMILION,
    Picture,
    Type,
    box,
    circle,
)
from frame.sharing.sheet import MARGIN, ROOM, Letterhead, Sheet
from tournaments.current import Snapshot
from tournaments.public.day import OwnRound
from tournaments.public.day_queries import day_of
from tournaments.ranking.standings import Standing, standings
from tournaments.sharing.rankings import rounds_counted
from tournaments.standings.columns import columns_of

_MOST_ROUNDS = 16
_MEDAL, _ROW = 170, 68


def player_picture(head: Letterhead, snapshot: Snapshot, number: int) -> Picture | None:
    """None for a player who has no rank, or no result yet."""
    own, is_finished = day_of(snapshot, number), bool(snapshot.tournament.fingerprint)
    played = [each for each in own.rounds if each.match_points is not None]
    if not own.standing or not own.standing.rank or not played:
        return None
    sheet = Sheet(head)
    after = _("After round %(number)s") % {"number": rounds_counted(snapshot.state)}
    sheet.subject(_("Final results") if is_finished else after, provisional=not is_finished)
    sheet.write(own.entrant.name, Type(116, INK, "serif"), lines=1 + (len(own.entrant.name) > 8))
    sheet.y += 6
    entry = _("No. %(number)s") % {"number": number}
    sheet.write(" · ".join(filter(None, (entry, own.entrant.unit_name))), Type(38, FADED), lines=2)
    sheet.y += 36
    _draw_rank(sheet, snapshot, own.standing, own.ranked)
    sheet.labels([prize.name for prize, _winner in own.prizes])
    sheet.y += 18
    _draw_rounds(sheet, played)
    return sheet.finish(own.entrant.name, _("Scan for the full results"))


def _draw_rank(sheet: Sheet, snapshot: Snapshot, standing: Standing, ranked: int) -> None:
    y = sheet.y + _MEDAL
    sheet.path(circle(MIDDLE, y, _MEDAL), VERMILION)
    sheet.path(circle(MIDDLE, y, _MEDAL - 14), stroke=GOLD, line=3)
    sheet.text(_("Rank"), MIDDLE, y - 104, 160, Type(34, GOLD, "bold"))
    sheet.text(str(standing.rank), MIDDLE, y - 4, 260, Type(150, SHEET, "bold"))
    sheet.text(_("of %(count)s") % {"count": ranked}, MIDDLE, y + 98, 210, Type(32, GOLD, "bold"))
    columns = columns_of(snapshot.state.regulations, snapshot.once(standings, None))
    for column, x in zip(columns, (MIDDLE - 326, MIDDLE + 326), strict=False):
        sheet.text(column.of(standing.tally), x, y - 24, 260, Type(80, VERMILION, "bold"))
        sheet.text(column.label.say(_), x, y + 52, 260, Type(34, FADED))
    sheet.y = y + _MEDAL + 36


def _draw_rounds(sheet: Sheet, played: Sequence[OwnRound]) -> None:
    """The last of them, if there are many."""
    played = played[-_MOST_ROUNDS:]
    match_places = places_for(each.match_points or 0 for each in played)
    hand_places = places_for(each.hand_points or 0 for each in played)
    lines = [(_("Round"), _("Place at the table"), _("Match points"), _("Hand points"))]
    lines += [
        (
            _("Round %(number)s") % {"number": each.number},
            str(each.place) if each.table else _("A bye"),
            decimal(each.match_points or 0, match_places),
            "—" if each.hand_points is None else signed(each.hand_points, hand_places),
        )
        for each in played
    ]
    width = ROOM / 4
    for number, cells in enumerate(lines):
        sheet.path(box(MARGIN, sheet.y, ROOM, _ROW), SHEET if number else INK, RULE, 1)
        style = Type(36) if number else Type(30, SHEET, "bold")
        for at, cell in enumerate(cells):
            sheet.text(cell, MARGIN + width * (at + 0.5), sheet.y + _ROW / 2, width - 20, style)
        sheet.y += _ROW
    sheet.path(box(MARGIN, sheet.y, ROOM, 3), BRASS)
