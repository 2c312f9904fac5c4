"""The poster: what, when and where, and a code that opens the event's page."""

from math import degrees

from django.utils.formats import date_format
from django.utils.translation import gettext as _

from frame.sharing.canvas import BRASS, FADED, INK, MIDDLE, VERMILION, Picture, Type, box
from frame.sharing.sheet import MARGIN, ROOM, Letterhead, Sheet
from gameplay.rules.protocol import Game
from tournaments.public.event import Event
from tournaments.publicity.pictures import PictureLink
from tournaments.sharing.cards import draw_cards, placed

_FAN, _BANNER, _CODE = 400, 570, 380
_WIDEST_CARD, _MOST_HOSTS = 128, 8


def poster_picture(head: Letterhead, event: Event, game: Game) -> Picture:
    """It leaves out the contact, which may be somebody's own phone."""
    banner = event.pictures.get("banner")
    sheet = Sheet(head._replace(notes=()), title_size=92, more_red=_FAN // 2)
    if banner:
        _draw_banner(sheet, banner)
    else:
        _draw_fan(sheet, game)
    sheet.y += 44
    days, *place = head.notes
    sheet.write(days, Type(62, VERMILION, "serif"))
    for line in place:
        sheet.y += 14
        sheet.write(line, Type(48, INK, "serif"), lines=2)
    sheet.y += 44
    if head.link:
        _draw_code(sheet, event)
    if hosts := [line for line in event.organizers.splitlines() if line.strip()]:
        sheet.path(f"M{MIDDLE - 200} {sheet.y:g}h400", stroke=BRASS)
        sheet.y += 22
    if len(hosts) > _MOST_HOSTS:
        hosts[_MOST_HOSTS:] = ["…"]
    for line in hosts:
        sheet.y += 10
        sheet.write(line, Type(34), lines=2)
    return sheet.finish(_("Poster"))


def _draw_banner(sheet: Sheet, banner: PictureLink) -> None:
    height = min(max(ROOM * banner.height / banner.width, _FAN * 0.6), _BANNER)
    sheet.image(banner.url, MARGIN, sheet.y, ROOM, height)
    sheet.path(box(MARGIN, sheet.y, ROOM, height), stroke=BRASS, line=6)
    sheet.y += height


def _draw_fan(sheet: Sheet, game: Game) -> None:
    cards, size = game.split(game.emblem), game.card_size
    scale = min((_FAN - 40) / size.height, _WIDEST_CARD / size.width)
    width, height = size.width * scale, size.height * scale
    # They turn about a point below them, so that their tops stand just apart.
    top, radius = sheet.y + (_FAN - 40 - height) / 2, 1100
    step = degrees(width * 1.08 / (radius - height * (size.head == size.height)))
    fanned = [
        placed(
            game,
            card,
            f"rotate({(n - (len(cards) - 1) / 2) * step:g} {MIDDLE} {top + radius:g}) "
            f"translate({MIDDLE - width / 2:g} {top:g}) scale({scale:g})",
        )
        for n, card in enumerate(cards)
    ]
    draw_cards(sheet, fanned, sheet.y - 20, _FAN + 60)
    sheet.y += _FAN


def _draw_code(sheet: Sheet, event: Event) -> None:
    sheet.code(MIDDLE - _CODE / 2, _CODE)
    sheet.y += _CODE + 28
    takes_entries = event.sign_up_is_open and event.phase == "before"
    calls = {
        "before": _("Scan to sign up") if takes_entries else _("Scan for the details"),
        "playing": _("Scan to find your seat and the standings"),
        "finished": _("Scan to see the winners"),
    }
    call, *hints = sheet.invitation(calls[event.phase])
    if takes_entries and event.sign_up.until:
        hints.append(
            _("Sign up by the end of %(day)s.") % {"day": date_format(event.sign_up.until)}
        )
    sheet.write(call, Type(46, VERMILION, "bold"))
    for hint in hints:
        sheet.y += 8
        sheet.write(hint, Type(32, FADED))
    sheet.y += 36
