"""Terms are only added, so a verdict costs the same however long its match is.

One that a correction or an undo has outdated finds a match in which no hand passes the filters.
"""

from collections.abc import Iterable
from uuid import UUID

from gameplay import events
from gameplay.hand_search.dating import mark_dates
from gameplay.hand_search.models import SearchTerm
from gameplay.hand_search.terms import hand_terms, microseconds, term, value_of
from gameplay.matches.queries import hands_of
from gameplay.models import Hand, Match
from ledger import sql
from ledger.events import Recorded

_TABLE = SearchTerm._meta.db_table
_PLAYED = f"SELECT played FROM {_TABLE} WHERE stream = %s LIMIT 1"
_ADD = f"""INSERT INTO {_TABLE} (stream, term, played, opened, value) VALUES (%s, %s, %s, %s, %s)
    ON CONFLICT (stream, term) DO UPDATE SET value = excluded.value
    WHERE excluded.value > {_TABLE}.value"""


def project_terms(stream: UUID, event: Recorded) -> None:
    match fact := event.fact:
        case events.MoveMade():
            pass
        case events.HandJudged() if fact.outcome != "unfinished":
            _add_hand(sql.get(Match, stream=stream), fact, [foul.code for foul in fact.fouls])
        case events.MatchOpened():
            _add_match(sql.get(Match, stream=stream))
            if fact.tournament:
                mark_dates(stream, fact.tournament)
        case events.SeatsChanged():
            row = sql.get(Match, stream=stream)
            _add_match(row)
            for hand in hands_of(row).exclude(outcome="unfinished"):
                _add_hand(row, hand, [foul["code"] for foul in hand.fouls])
        case events.MatchCancelled():
            SearchTerm.objects.filter(stream=stream).delete()


def _add_match(match: Match) -> None:
    words: list[tuple[str, object]] = [("game", match.game)]
    words += [("player", person) for person in match.people]
    words += [("tournament", match.tournament)] if match.tournament else []
    _add(match, (term(match.club, *each) for each in words), 0)


def _add_hand(match: Match, hand: Hand | events.HandJudged, fouls: list[str]) -> None:
    verdict = hand.outcome, hand.winner, hand.deltas, hand.score, fouls
    _add(match, hand_terms(match.club, match.people, *verdict), value_of(hand.score, hand.deltas))


def _add(match: Match, terms: Iterable[int], value: int) -> None:
    """At the time of play that the match's other terms have."""
    opened = microseconds(match.played_at)
    (played,) = next(iter(sql.run(_PLAYED, match.stream)), (opened,))
    sql.run_for_each(_ADD, [(match.stream, each, played, opened, value) for each in set(terms)])
