"""The corrections and rulings of a match: who, when and why."""

from datetime import datetime
from typing import NamedTuple
from uuid import UUID

from clubs.access import account_id
from clubs.models import Account
from frame.phrases import Phrase, phrase
from gameplay import events
from gameplay.models import Match
from gameplay.rules.events import tell
from gameplay.rules.protocol import Event
from ledger import store
from ledger.events import Recorded
from ledger.models import Note


class Ruling(NamedTuple):
    time: datetime
    author: str
    told: Phrase
    reason: str


def rulings_in(match: Match) -> list[Ruling]:
    """For referees, since an undone move may be a deal."""
    game = match.rules.game
    moves: dict[UUID, list[Event]] = {}
    points: dict[UUID, list[int]] = {}
    found: list[tuple[Recorded, Phrase, UUID | None]] = []
    for event in store.read(match.stream):
        match event.fact:
            case events.HandBegun(hand, move):
                moves[hand] = [move]
            case events.MoveMade(hand, move, reason):
                moves[hand].append(move)
                if move["type"] == "penalty":
                    found.append((event, _in_hand(moves, hand, tell(game, move)), reason))
            case events.MoveUndone(hand, reason):
                told = phrase("Undone: %(move)s", move=tell(game, moves[hand].pop()))
                found.append((event, _in_hand(moves, hand, told), reason))
            case events.HandJudged(hand, deltas=deltas):
                points[hand] = deltas
            case events.HandReplaced(hand, move, reason):
                told = phrase(
                    "Corrected from %(old)s to %(new)s", old=points[hand], new=move["deltas"]
                )
                found.append((event, _in_hand(moves, hand, told), reason))
                moves[hand] = [move]
            case events.SeatsChanged():
                found.append((event, phrase("Another player took a seat"), None))
            case events.HandVoided(hand, reason):
                told = phrase("Voided. Its points were %(old)s", old=points[hand])
                found.append((event, _in_hand(moves, hand, told), reason))
                del moves[hand]
            case events.MatchConfirmed():
                found.append((event, phrase("The match was confirmed"), None))
            case events.MatchReopened(reason):
                found.append((event, phrase("The match was reopened"), reason))
    notes = Note.objects.in_bulk([reason for _, _, reason in found if reason])
    accounts = Account.objects.in_bulk({account_id(event.actor) for event, _, _ in found} - {None})
    return [
        Ruling(
            event.time,
            account.username if (account := accounts.get(account_id(event.actor))) else "Paiju",
            told,
            notes[reason].text if reason in notes else "",
        )
        for event, told, reason in found
    ]


def _in_hand(moves: dict[UUID, list[Event]], hand: UUID, what: Phrase) -> Phrase:
    return phrase("Hand %(number)s. %(what)s", number=list(moves).index(hand) + 1, what=what)
