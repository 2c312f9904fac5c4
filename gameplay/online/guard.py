"""What anybody but the server may append to an online match, and what its table then does.

The store asks this of every append, so no command has to know that a match is online.
"""

from contextlib import suppress
from functools import lru_cache
from uuid import UUID

import msgspec
from django.http import Http404

from frame.phrases import phrase
from frame.refusals import Refused, require_within
from gameplay import events
from gameplay.bots.levels import LEVELS
from gameplay.bots.positions import RULINGS
from gameplay.matches import queries
from gameplay.matches.commands import hand_is_online, state_in
from gameplay.matches.state import MatchState
from gameplay.matches.viewer import plays_at
from gameplay.models import Match
from gameplay.online import storage
from gameplay.online.regulations import LONGEST_WAIT, SECONDS
from gameplay.online.state import SeatState, TableState
from gameplay.online.table import Table
from gameplay.rules.events import one_of
from gameplay.rules.registry import require_playable
from ledger import sql
from ledger.events import Fact
from ledger.store import SERVER, Ledger


def guard_match(ledger: Ledger, stream: UUID, facts: list[Fact]) -> list[Fact]:
    first = facts[0]
    if isinstance(first, events.MatchOpened):
        return [*facts, *_open(stream, first)] if first.online else facts
    if ledger.actor == SERVER or not _is_online(stream):
        return facts
    match = queries.match_of(stream)
    try:
        table = storage.table_in(ledger, match)
    except Http404:
        # It came from an archive, and is dealt nowhere.
        return facts
    hands, allowed = state_in(ledger, match), []
    for fact in facts:
        if table.state.hand:
            _check_during_hand(ledger.actor, match, table.state.hand, fact)
        else:
            _check_between_hands(hands, fact)
        allowed += _with_consequences(table, match, fact)
    storage.save(match, table)
    return allowed


def _open(stream: UUID, opened: events.MatchOpened) -> list[Fact]:
    online, seats = opened.online, [SeatState() for _ in opened.seats]
    assert online
    match = Match(stream=stream, club=opened.club, game=opened.game, options=opened.options)
    match.seats, match.online = seats, msgspec.to_builtins(online)
    require_playable(match.rules.game)
    require_within("bad_clock", phrase("Seconds for a decision"), online.seconds, *SECONDS)
    require_within("bad_clock", phrase("Seconds to wait"), online.wait, 0, LONGEST_WAIT)
    for level in filter(None, online.bots):
        one_of("bots", level, LEVELS)
    table = storage.table_of(match, TableState(seats))
    table.commit(max(online.wait, online.seconds))
    storage.save(match, table)
    return table.facts


def _check_during_hand(actor: str, match: Match, hand: UUID, fact: Fact) -> None:
    if isinstance(fact, events.TablePaused | events.TableResumed):
        return
    if not isinstance(fact, events.HandVoided) or fact.hand != hand:
        raise hand_is_online()
    if plays_at(actor, match):
        cause = phrase("You play at this table, so another official must do that.")
        raise Refused("own_table", cause)


def _check_between_hands(hands: MatchState, fact: Fact) -> None:
    match fact:
        case events.SeatsMended() | events.MoveMade(_, {"swapped": _}):
            # A seat's having come would pass to somebody whose link an official can still open.
            raise Refused("online_seats", phrase("Online, nobody can sit in another's seat."))
        case events.HandBegun(_, move) | events.MoveMade(_, move):
            is_ruling = move["type"] in RULINGS
        case events.MoveUndone(hand):
            is_ruling = hands.hands[hand].moves[-1]["type"] in RULINGS
        case events.HandReplaced(hand, move):
            is_ruling = move["type"] == hands.hands[hand].moves[0]["type"] == "result"
        case _:
            is_ruling = True
    if not is_ruling:
        cause = phrase(
            "At an online table only the server deals and records moves, and a hand whose cards "
            "have been shown is never played on. Correct its points, or void it."
        )
        raise Refused("online_match", cause)


def _with_consequences(table: Table, match: Match, fact: Fact) -> list[Fact]:
    state, table.facts = table.state, []
    match fact:
        case events.TablePaused():
            table.pause()
            return table.facts
        case events.TableResumed():
            table.resume()
            return table.facts
        case events.HandVoided(hand) if hand == state.hand:
            table.reveal()
            table.commit(table.online.seconds)
        case events.SeatsChanged(seats):
            for number, (new, old) in enumerate(zip(seats, match.people, strict=True)):
                if new.person != old:
                    table.vacate(number)
        case events.SeatLinkReplaced(number):
            table.vacate(number)
        case events.MatchConfirmed() | events.MatchCancelled() if not state.is_over:
            # First, since a cancelled match ends with its cancellation.
            table.reveal()
            return [*table.facts, fact]
    return [fact, *table.facts]


def _is_online(stream: UUID) -> bool:
    with suppress(LookupError):
        return _was_opened_online(stream)
    return False


@lru_cache(maxsize=4096)
def _was_opened_online(stream: UUID) -> bool:
    """It never changes. It raises for what is no match, so that is not kept."""
    query = "SELECT online IS NOT NULL FROM gameplay_match WHERE stream = %s"
    return bool(sql.run(query, stream)[0][0])
