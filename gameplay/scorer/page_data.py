"""What the page is told once: the game's moves as data, their order, and the page's words."""

from typing import Any

from django.conf import settings
from django.urls import reverse
from django.utils.translation import gettext as _

from gameplay.rules.protocol import CARD_SHAPES, Rules
from gameplay.scorer.dealers import deals_of
from gameplay.scorer.forms import SUMMARY, keys_of, labels_of
from gameplay.scorer.move_order import move_order_of
from gameplay.scorer.pad import Pad
from gameplay.scorer.taps import MOST_TAPS


def page_data(pad: Pad) -> dict[str, Any]:
    rules = pad.match.rules
    game = rules.game
    return {
        "id": f"{pad.match.stream}/{pad.earlier or ''}",
        "earlier": bool(pad.earlier),
        "depths": pad.depths,
        "depth": pad.depth if pad.depth in pad.depths else pad.depths[-1],
        "mostTaps": MOST_TAPS,
        "kinds": list(game.kinds),
        "types": {
            kind: {"label": label.say(_), **_type(rules, kind)}
            for kind, label in labels_of(game).items()
        },
        "order": move_order_of(rules),
        "deals": _deals(rules) if SUMMARY in pad.depths else [],
        "carries": [key.name for key in game.carries],
        "worker": reverse("scorer_worker"),
        "static": settings.STATIC_URL,
        "words": {
            "saved": _("All saved"),
            "saving": _("Saving: {count}"),
            "offline": _("No network. Not saved yet: {count}. Keep tapping."),
            "unreached": _("No network. Nothing is waiting to be saved."),
            "held": _("Not saved: {count}"),
            "denied": _("This page's link or sign-in has ended. Not saved: {count}"),
            "noStorage": _("This browser keeps nothing. Don't close the page."),
            "foul": _("A foul?"),
            "begin": _("Nothing recorded yet"),
            "changed": _("Changed from another device"),
            "place": _("Hand {hand}, move {move}"),
            "hand": _("Hand {hand}"),
            "undo": _("Undo"),
            "sign": _("Confirms the sheet"),
            "undoPoints": _("Take back this hand's points?"),
            "send": _("Send them again"),
            "sendAs": _("Send them as hand {hand}"),
            "keepFor": _("I have checked: keep it for hand {hand}"),
            "lastSaved": _("Last saved, in hand {hand}: "),
            "reseated": _("{now} now has the seat that was shown as {old}."),
            "dropAll": _("Drop every step that is not saved?"),
        },
    }


def _deals(rules: Rules) -> list[dict[str, Any]]:
    return [
        {"out": {seat: role and role.say(_) for seat, role in out.items()}, "next": following}
        for out, following in deals_of(rules)
    ]


def _type(rules: Rules, kind: str) -> dict[str, Any]:
    """How to make this move with as few taps as can be, without asking the engine."""
    keys, event = keys_of(rules, kind), rules.game.events.get(kind)
    claims = bool(event and event.claims)
    cards = [key for key in keys if key.shape in CARD_SHAPES and key.name != "stock"]
    return {
        "seat": next((key.name for key in keys if key.shape == "seat" and key.required), None),
        "cards": [key.name for key in cards],
        "asides": {k.name: _(k.aside.text) for k in keys if k.aside and k not in cards},
        "claims": claims,
        "boxes": [
            {
                "name": key.name,
                "size": int(key.shape in ("card", "covered_card")),
                "covered": key.shape.startswith("covered"),
            }
            for key in cards
            if (key.required or kind == "reveal") and not (claims and key.name == "card")
        ],
    }
