"""What the page is told after every tap: where the hand stands, and what can happen next."""

import hashlib
from typing import Any

from django.template.loader import render_to_string
from django.utils.translation import gettext

from gameplay.appeals.calls import is_calling
from gameplay.matches import queries
from gameplay.matches.commands import totals_are_no_hand
from gameplay.matches.fold import RecordedHand
from gameplay.matches.state import MatchState
from gameplay.models import Match
from gameplay.rules.entry import known_from, next_deal
from gameplay.rules.protocol import Event, TableView
from gameplay.scorer.forms import WINNING_HAND, as_fields
from gameplay.scorer.pad import CLOSED, Pad, position_of
from gameplay.scorer.sheet import sheet_of

_BEFORE_A_DEAL: dict[str, Any] = {"moves": [], "over": True, "due": None, "legal": [], "unseen": []}


def state_of(pad: Pad, state: MatchState) -> dict[str, Any]:
    match, hand, ids = pad.match, state.hand(pad.earlier), list(state.hands)
    told = {
        **_BEFORE_A_DEAL,
        "names": pad.viewer.names,
        # So that the page can follow each player, even a namesake, to another seat.
        "people": [hashlib.sha256(person.bytes).hexdigest()[:8] for person in match.people],
        "number": ids.index(hand.id) + 1 if hand else len(ids),
        "done": match.has_its_hands and not pad.earlier,
        "locked": _why_locked(match),
        # The desk lists no call from a confirmed match.
        "mayCall": not match.confirmed,
        "calling": is_calling(match.stream),
        "sheet": sheet_of(pad, state),
    }
    if hand and not pad.viewer.redact(hand):
        return told | {"position": "", "locked": CLOSED.say(gettext)}
    return told | {"position": position_of(match, hand)} | (_play(pad, hand) if hand else {})


def _why_locked(match: Match) -> str:
    if match.confirmed:
        return gettext("The match is confirmed.")
    return totals_are_no_hand().say(gettext) if match.by_totals else ""


def _play(pad: Pad, hand: RecordedHand) -> dict[str, Any]:
    rules, names = pad.match.rules, pad.viewer.names
    played = hand.played(rules).hand
    verdict = played.verdict()
    table = played.view(range(rules.seats))
    unseen = _unseen(table) if played.over else []
    fouls = [(names[foul.seat], rules.game.fouls[foul.code]) for foul in verdict.fouls]
    due = played.due()
    if verdict.outcome == "pending" and unseen:
        seats = [each["seat"] for each in unseen]
        due = "reveal", verdict.winner if verdict.winner in seats else seats[0]
    elif played.over and (dealer := next_deal(rules, hand.moves, played).dealer) is not None:
        due = "deal", dealer
    # Only its row says which of them a referee has dismissed.
    rows = queries.hands_of(pad.match).filter(id=hand.id) if fouls else ()
    found = [foul for row in rows for foul in row.fouls]
    scene = {
        "game": rules.game,
        "names": names,
        "table": table,
        "fouls": fouls,
        "verdict": verdict if played.over else None,
        "at_desk": any(not (foul["penalised"] or foul.get("dismissed")) for foul in found),
        "is_ruled": any(move["type"] == "penalty" for move in hand.moves)
        or all(rule.needs_referee for _, rule in fouls),
    }
    goes_on = not played.over or verdict.outcome == "pending"
    known = known_from(rules, hand.moves) if goes_on else {}
    return {
        "moves": [*map(_tap, hand.moves)],
        "over": played.over,
        "pending": verdict.outcome == "pending",
        "due": due,
        "legal": [*map(_tap, played.legal_moves())],
        "unseen": unseen,
        "known": as_fields(known),
        "foul": f"{fouls[-1][0]} · {fouls[-1][1].name.say(gettext)}" if fouls else "",
        "scene": render_to_string("scorer/scene.html", scene),
    }


def _unseen(table: TableView) -> list[dict[str, Any]]:
    """How many cards each reveal would name, by its boxes."""
    return [
        {"seat": seat, "counts": {"cards": view.held, "face_down": view.unnamed}}
        for seat, view in enumerate(table.seats)
        if view.unnamed or (view.held and view.concealed is None)
    ]


def _tap(move: Event) -> dict[str, Any]:
    if move["type"] == "correction":
        # The pad has no form for one, and shows it as the points that it gives.
        points = as_fields({"deltas": move["deltas"]})
        return {"type": "result", "fields": points, "keepsPlay": True}
    keeps_play = {"keepsPlay": True} if WINNING_HAND in move else {}
    return {"type": move["type"], "fields": as_fields(move), **keeps_play}
