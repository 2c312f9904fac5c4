"""One moment of the player's page, as `play/table.js` takes it. The script knows no rule."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from django.template.loader import render_to_string
from django.utils.html import format_html, format_html_join
from django.utils.translation import gettext

from frame.phrases import Phrase, phrase
from gameplay.catalogue.card_drawing import row, say_with_cards
from gameplay.catalogue.kept_drawings import drawn_once
from gameplay.catalogue.table_drawing import Score, Seating, draw_piece, draw_table, short_names
from gameplay.play.seen_hand import SeenHand, options_in_play
from gameplay.rules.events import asides, event_type, tell
from gameplay.rules.observation import NO_SEAT
from gameplay.rules.options import Options
from gameplay.rules.protocol import CARD_SHAPES, Choice, Event, Game, SeatView
from gameplay.rules.verdicts import Group

Frame = dict[str, Any]


def page_context(game: Game, options: Options | None = None) -> dict[str, Any]:
    """For a template that extends `play/table.html`. Its menu lists the `options`."""
    size = game.card_size
    setup = {
        "game": game.id,
        "kinds": list(game.kinds),
        "names": [name.say(gettext) if (name := game.card_name(k)) else k for k in game.kinds],
        "size": size._asdict(),
        "figures": {
            " ".join(sorted(game.split(cards))): figure
            for cards, figure in game.group_figures().items()
        },
    }
    listed = [(o.label, o.describe(options[o.key])) for o in options_in_play(game) if options]
    return {"game": game, "setup": setup, "options": listed, "body_class": "playing"}


def frame_of(
    seen: SeenHand,
    names: Sequence[str],
    key: str,
    totals: Sequence[int] = (),
    decision: str = "",
    choices: Sequence[Choice] = (),
    marks: Mapping[int, Phrase] | None = None,
    near: int | None = None,
) -> Frame:
    """`key` names the hand, and `totals` include it once it has ended.

    `marks` stand beside seats' names. `near` is the viewer's place, if not the seat that is seen.
    """
    game, own, verdict = seen.rules.game, seen.own, seen.verdict
    near = seen.seat if near is None else near
    at_edge = None if near == NO_SEAT else near
    last = seen.events[-1] if seen.events else None
    seats = [
        _on_the_table(seat, seat is own, (marks or {}).get(number))
        for number, seat in enumerate(seen.table.seats)
    ]
    deltas = verdict.deltas if verdict else [0] * len(totals)
    held = game.arrange(own.concealed) if own and own.concealed else ()
    table = seen.table._replace(seats=seats)
    return {
        "key": key,
        "moves": len(seen.events),
        "places": Seating.of(table, at_edge).seats,
        "felt": draw_table(
            game,
            table,
            names,
            near=at_edge,
            acting=last.get("seat") if last and not verdict else None,
            scores=[*map(Score, totals, deltas)],
            verdict=verdict,
        ),
        "told": _told(game, last, names) if last else "",
        "sound": _sound_of(seen),
        "hand": [list(game.split(group.cards)) for group in held] if own else None,
        "outlook": _outlook(game, own, held) if own else "",
        "decision": _decision(game, decision, choices) if len(choices) > 1 else None,
        "result": _result(seen, names) if verdict else "",
    }


def _on_the_table(seat: SeatView, is_own: bool, mark: Phrase | None) -> SeatView:
    """The viewer holds their own cards below it, with what those count for."""
    if is_own:
        seat = seat._replace(held=0, concealed=None, waiting=())
    if mark:
        both = phrase("%(role)s · %(mark)s", role=seat.role, mark=mark)
        seat = seat._replace(role=both if seat.role else mark)
    return seat


def _told(game: Game, move: Event, names: Sequence[str]) -> str:
    def draw() -> str:
        return say_with_cards(game, tell(game, move), short_names(names))

    return drawn_once(game, ("told", move, names), draw)


def _outlook(game: Game, own: SeatView, held: Sequence[Group]) -> str:
    return draw_piece(
        "play/outlook.html",
        game,
        figure=sum(group.figure or 0 for group in (*held, *own.laid)),
        waits=game.spell(" ".join(wait.card for wait in own.waiting)),
        passed=own.passed,
    )


def _result(seen: SeenHand, names: Sequence[str]) -> str:
    context = {"game": seen.rules.game, "names": names, "verdict": seen.verdict}
    return render_to_string("catalogue/verdict.html", context)


def _sound_of(seen: SeenHand) -> str:
    if seen.verdict:
        return "won" if seen.verdict.winner == seen.seat else "ended"
    if len(seen.events) < 2:
        return "dealt" if seen.events else ""
    return "claim" if event_type(seen.rules.game, seen.events[-1]["type"]).claims else "card"


def _decision(game: Game, name: str, choices: Sequence[Choice]) -> dict[str, Any]:
    drawn = (drawn_once(game, ("choice", m), partial(choice_of, game, m)) for m in choices)
    return {"id": name, "choices": list(drawn)}


def choice_of(game: Game, move: Choice) -> dict[str, Any]:
    """`picks` are the cards that the player takes from the hand before its button shows."""
    if move is None:
        return {"move": None, "picks": None, "html": format_html("<b>{}</b>", gettext("Pass"))}
    kind, cards = event_type(game, move["type"]), cards_in(game, move)
    label = " ".join(each.say(gettext) for each in (kind.label, *asides(game, move)))
    parts = [(group.name.say(gettext), group.cards) for group in game.laid_by(move)]
    parts = [(label, parts[0][1] if parts else cards), *parts[1:]]
    drawn = ((name, row(game, each, heads=True) if each else "") for name, each in parts)
    return {
        "move": move,
        "picks": list(game.split(cards)) if move["type"] in game.moves_from_hand else None,
        "html": format_html_join("", "<span><b>{}</b>{}</span>", drawn),
    }


def cards_in(game: Game, move: Event) -> str:
    keys = event_type(game, move["type"]).keys
    named = [move.get(key.name) for key in keys if key.shape in CARD_SHAPES]
    return game.spell(" ".join(cards for cards in named if isinstance(cards, str)))
