"""What the page is told once: the game's moves as data, their order, and the page's words."""

from typing import Any

from django.utils.translation import gettext as _

from gameplay.catalogue.card_fields import CARD_SHAPES
from gameplay.rules.protocol import UNSEEN, Game
from gameplay.scorer.forms import keys_of, labels_of
from gameplay.scorer.move_order import MoveOrder, move_order_of
from gameplay.scorer.pad import Pad
from gameplay.scorer.taps import MOST_TAPS


def page_data(pad: Pad) -> dict[str, Any]:
    game, order = pad.match.rules.game, move_order_of(pad.match.rules)
    return {
        "id": f"{pad.match.stream}/{pad.earlier or ''}",
        "earlier": bool(pad.earlier),
        "depths": pad.depths,
        "depth": pad.depth if pad.depth in pad.depths else pad.depths[-1],
        "mostTaps": MOST_TAPS,
        "kinds": list(game.kinds),
        "types": {
            kind: {"label": label.say(_), **_type(game, order, kind)}
            for kind, label in labels_of(game).items()
        },
        "after": {
            f"{kind} {'' if seat is None else seat}": expected._asdict()
            for (kind, seat), expected in order.after.items()
        },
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
            "dropAll": _("Drop every step that is not saved?"),
        },
    }


def _type(game: Game, order: MoveOrder, kind: str) -> dict[str, Any]:
    """How to make this move with as few taps as can be, without asking the engine."""
    keys = keys_of(game, kind)
    cards = [key for key in keys if key.shape in CARD_SHAPES and key.name != "stock"]
    echo = "card" if kind in order.echoes else None
    unseen, boxes = {}, []
    for key in cards:
        size = order.sizes.get((kind, key.name), int(key.shape in ("card", "covered_card")))
        if key.name == echo or not (key.required or kind == "reveal"):
            continue
        if key.shape.startswith("covered") and size:
            unseen[key.name] = " ".join(UNSEEN * size)
        else:
            boxes.append({"name": key.name, "size": size})
    return {
        "seat": next((key.name for key in keys if key.shape == "seat" and key.required), None),
        "cards": [key.name for key in cards],
        "asides": {k.name: _(k.aside.text) for k in keys if k.aside and k not in cards},
        "echo": echo,
        "unseen": unseen,
        "boxes": boxes,
    }
