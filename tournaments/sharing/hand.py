"""A winning hand: who won, the cards in their groups, and what they scored."""

from collections.abc import Iterator, Sequence

from django.utils.translation import gettext as _

from frame.numbers import signed
from frame.sharing.canvas import (
    BRASS,
    GOLD,
    INK,
    JADE,
    MIDDLE,
    SHEET,
    VERMILION,
    Picture,
    Type,
    box,
)
from frame.sharing.sheet import MARGIN, ROOM, Letterhead, Sheet, in_rows
from gameplay.catalogue.card_drawing import with_card_names
from gameplay.rules.protocol import Game
from gameplay.rules.verdicts import Group, Verdict, has_won
from tournaments.sharing.cards import draw_cards, placed

_TALLEST_CARD, _WIDEST_CARD = 370, 104
_CAPTION, _NARROWEST, _GAP = 104, 104, 16
_FELT_EDGE = 20


def hand_picture(
    head: Letterhead, game: Game, names: Sequence[str], verdict: Verdict, is_confirmed: bool
) -> Picture | None:
    """None unless somebody won with cards that were recorded."""
    deltas, seats = verdict.deltas, range(len(names))
    winners = [seat for seat in seats if has_won(seat, verdict.outcome, verdict.winner, deltas)]
    if not winners or not verdict.score:
        return None
    winner, explained = max(winners, key=deltas.__getitem__), verdict.score.explain()
    sheet = Sheet(head)
    sheet.subject(_("A winning hand of %(game)s") % {"game": game.name.say(_)}, not is_confirmed)
    sheet.write(names[winner], Type(96, INK, "serif"), lines=1 + (len(names[winner]) > 10))
    how = game.outcomes["win"].say(_) if verdict.outcome == "win" else ""
    sheet.write(f"{how} {signed(deltas[winner])}", Type(64, VERMILION, "bold"))
    sheet.y += 28
    sheet.labels([f"{name.say(_)} ×{factor}" for name, factor in explained.patterns])
    sheet.y += 10
    if groups := [group for group in explained.groups if group.cards]:
        _draw_groups(sheet, game, groups, names)
    for step in explained.steps:
        sheet.write(with_card_names(game, step).say(_, names), Type(34), lines=3)
        sheet.y += 8
    return sheet.finish(names[winner], _("Scan to replay this hand"))


def _draw_groups(sheet: Sheet, game: Game, groups: Sequence[Group], names: Sequence[str]) -> None:
    """On green felt, with each group's name over it."""
    size, hands = game.card_size, [game.split(group.cards) for group in groups]
    across = [1 if size.in_columns else len(cards) for cards in hands]
    scale = min(
        _TALLEST_CARD / size.height,
        _WIDEST_CARD / size.width,
        (ROOM - 2 * _FELT_EDGE) / max(across) / size.width,
    )
    widths = [max(count * size.width * scale, _NARROWEST) for count in across]
    rows = in_rows(widths, _GAP, ROOM - 2 * _FELT_EDGE)
    heights = [_CAPTION + max(_height(game, hands[n]) for n in row) * scale + 12 for row in rows]
    top, height, cards = sheet.y, sum(heights) + 2 * _FELT_EDGE + 12, list[str]()
    sheet.path(box(MARGIN, top, ROOM, height, 20), JADE, BRASS, 4)
    sheet.y += _FELT_EDGE
    for row, row_height in zip(rows, heights, strict=True):
        spare = ROOM - 2 * _FELT_EDGE - sum(widths[n] for n in row)
        gap = min(spare / len(row), 56)
        x = MIDDLE - (sum(widths[n] + gap for n in row) - gap) / 2
        for n in row:
            middle, room, group = x + widths[n] / 2, widths[n] + gap - 8, groups[n]
            name, worth = group.name.say(_, names), group.worth.say(_, names) if group.worth else ""
            y = sheet.y + (28 if worth else 60)
            sheet.text(name, middle, y, room, Type(32, SHEET, "bold"), 50)
            sheet.text(worth, middle, sheet.y + 74, room, Type(27, GOLD))
            cards += _laid(game, hands[n], middle, sheet.y + _CAPTION, scale)
            x += widths[n] + gap
        sheet.y += row_height
    draw_cards(sheet, cards, top, height)
    sheet.y = top + height + 32


def _height(game: Game, cards: Sequence[str]) -> int:
    size = game.card_size
    return size.height + size.head * (len(cards) - 1) * size.in_columns


def _laid(
    game: Game, cards: Sequence[str], middle: float, top: float, scale: float
) -> Iterator[str]:
    size = game.card_size
    for n, card in enumerate(cards):
        along, down = (-0.5, n * size.head) if size.in_columns else (n - len(cards) / 2, 0)
        x, y = middle + along * size.width * scale, top + down * scale
        yield placed(game, card, f"translate({x:g} {y:g}) scale({scale:g})")
