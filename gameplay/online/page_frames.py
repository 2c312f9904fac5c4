"""A `PlayerView` as the table's page takes it."""

from typing import Any

import msgspec
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.html import escape
from django.utils.translation import gettext as _

from frame.phrases import Phrase, phrase
from gameplay.models import Match
from gameplay.online import hooks
from gameplay.online.player_view import PlayerView
from gameplay.online.regulations import GREETINGS
from gameplay.play.frames import frame_of
from gameplay.rules.observation import NO_SEAT


def as_frame(view: PlayerView) -> dict[str, Any]:
    game, key = view.match.rules.game, str(view.hand or "")
    shown = (view.totals, view.decision, view.choices, _marks(view), view.seat)
    frame = frame_of(view.seen, view.names, key, *shown)
    deals = [event["hands"] for event in view.seen.events if "hands" in event]
    is_holding = view.phase == "playing" and view.seen.seat != NO_SEAT
    if view.has_answered:
        frame["told"] = escape(_("You have answered. One moment…"))
    return frame | {
        "heading": escape(_heading(view)),
        "panel": _panel(view),
        "between": view.phase != "playing",
        "phase": view.phase,
        "late": not view.is_dealt_in,
        "deadline": view.deadline,
        "deal": view.deal and view.deal._asdict(),
        "dealt": [list(game.split(each[view.seat] or "")) for each in deals if is_holding],
        "last": msgspec.to_builtins(view.last),
        "greetings": [(seat, GREETINGS[name].say(_), at) for seat, name, at in view.greetings],
    }


def way_out(match: Match, seat: int) -> str:
    if seat == NO_SEAT:
        return reverse("match", args=[match.stream])
    venue = hooks.venue_of(match.tournament or match.stream, match.people[seat])
    return venue.url if venue else reverse("home")


def _heading(view: PlayerView) -> str:
    if view.match.planned_hands:
        counts = {"number": view.number, "planned": view.match.planned_hands}
        return _("Hand %(number)s of %(planned)s") % counts
    return _("Hand %(number)s") % {"number": view.number}


def _marks(view: PlayerView) -> dict[int, Phrase]:
    ready = {seat: phrase("Ready") for seat, is_ready in enumerate(view.ready) if is_ready}
    away = {seat: phrase("Bot is playing") for seat, is_away in enumerate(view.away) if is_away}
    return {} if view.phase == "over" else ready | away


def _panel(view: PlayerView) -> str:
    is_seated = view.seat != NO_SEAT
    is_away = is_seated and view.away[view.seat]
    if view.phase == "playing" and not view.is_paused and not is_away:
        return ""
    ranked = sorted(zip(view.totals, view.names, strict=True), key=lambda each: -each[0])
    context = {
        "view": view,
        "is_seated": is_seated,
        "is_away": is_away,
        "is_ready": is_seated and view.ready[view.seat] and not is_away,
        "ranked": ranked,
        "way_out": view.phase == "over" and way_out(view.match, view.seat),
        "has_coach": view.match.rules.game.coach is not None,
        "has_played": is_seated and not view.seen.table.seats[view.seat].sits_out,
        "has_moves": len(view.seen.events) > 1,
    }
    return render_to_string("online/panel.html", context)
