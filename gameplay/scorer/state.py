"""What the page is told after every tap: where the hand stands, and what can happen next."""

from typing import Any

from django.template.loader import render_to_string
from django.utils.translation import gettext

from gameplay.appeals.calls import is_calling
from gameplay.matches import queries
from gameplay.matches.fold import RecordedHand
from gameplay.rules.protocol import Event, TableView
from gameplay.rules.replay import replay_events
from gameplay.scorer.forms import as_fields
from gameplay.scorer.pad import CLOSED, Pad, position_of
from gameplay.signatures.commands import signed_seats

_BEFORE_A_DEAL: dict[str, Any] = {"moves": [], "over": True, "due": None, "legal": [], "unseen": []}


def state_of(pad: Pad) -> dict[str, Any]:
    match, hand = pad.match, pad.hand()
    sheet = sheet_of(pad)
    ids = [each.id for each in sheet["hands"]]
    state = {
        **_BEFORE_A_DEAL,
        "names": pad.viewer.names,
        "number": ids.index(hand.id) + 1 if hand and hand.id in ids else len(ids),
        "done": match.has_its_hands and not pad.earlier,
        "locked": gettext("The match is confirmed.") if match.confirmed else "",
        "calling": is_calling(match.stream),
        "sheet": render_to_string("scorer/sheet.html", sheet),
    }
    if hand and not pad.viewer.redact(hand):
        return state | {"position": "", "locked": CLOSED.say(gettext)}
    return state | {"position": position_of(match, hand)} | (_play(pad, hand) if hand else {})


def sheet_of(pad: Pad) -> dict[str, Any]:
    match, signed = pad.match, signed_seats(pad.match)
    return {
        "match": match,
        "names": pad.viewer.names,
        "hands": list(queries.hands_of(match)),
        "players": [
            {"name": name, "total": total, "signed": seat in signed}
            for seat, (name, total) in enumerate(zip(pad.viewer.names, match.totals, strict=True))
        ],
        "may_sign": bool(pad.depths)
        and not match.confirmed
        and 0 < match.hands == match.scored_hands,
        "all_signed": len(signed) == len(match.seats),
    }


def _play(pad: Pad, hand: RecordedHand) -> dict[str, Any]:
    rules, names = pad.match.rules, pad.viewer.names
    played = replay_events(rules, hand.moves).hands[-1]
    verdict = played.verdict()
    table = played.view(range(rules.seats))
    unseen = _unseen(table) if played.over else []
    fouls = [(names[foul.seat], rules.game.fouls[foul.code]) for foul in verdict.fouls]
    due = played.due()
    if verdict.outcome == "pending" and unseen:
        seats = [each["seat"] for each in unseen]
        due = "reveal", verdict.winner if verdict.winner in seats else seats[0]
    elif played.over and (dealer := played.succession().dealer) is not None:
        due = "deal", dealer
    scene = {"game": rules.game, "names": names, "table": table, "fouls": fouls}
    return {
        "moves": [*map(_tap, hand.moves)],
        "over": played.over,
        "pending": verdict.outcome == "pending",
        "due": due,
        "legal": [*map(_tap, played.legal_moves())],
        "unseen": unseen,
        "foul": f"{fouls[-1][0]} · {fouls[-1][1].name.say(gettext)}" if fouls else "",
        "scene": render_to_string(
            "scorer/scene.html", scene | {"verdict": verdict if played.over else None}
        ),
    }


def _unseen(table: TableView) -> list[dict[str, int]]:
    """How many cards each reveal would name, by its boxes."""
    return [
        {"seat": seat, "cards": view.held, "face_down": view.unnamed}
        for seat, view in enumerate(table.seats)
        if view.unnamed or (view.held and view.concealed is None)
    ]


def _tap(move: Event) -> dict[str, Any]:
    return {"type": move["type"], "fields": as_fields(move)}
