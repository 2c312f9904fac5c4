"""The hands of a selection, match by match, and one page of them."""

import re
from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime
from itertools import islice
from typing import NamedTuple
from uuid import UUID

from django.db.models import OuterRef, Subquery

from clubs.queries import names_at_tables
from frame.phrases import phrase
from frame.refusals import Refused
from gameplay.hand_search.dating import due_marks
from gameplay.hand_search.index import MATCHES_AT_ONCE, MatchKey, candidates, is_met
from gameplay.hand_search.selection import Condition, Scope, Selection
from gameplay.hand_search.terms import patterns_of, term, time_at, value_of, winners_of
from gameplay.models import Hand, Match
from gameplay.rules.protocol import Game
from gameplay.rules.registry import GAMES
from ledger import jobs

HANDS_A_PAGE = 20

_CURSOR = re.compile(r"(-?[0-9]{1,18})\.(-?[0-9]{1,18})\.([0-9a-f]{32})\.([0-9a-f]{32})")


class FoundMatch(NamedTuple):
    key: MatchKey
    match: Match
    names: list[str]
    # The wanted ones, by their number in the match.
    hands: dict[int, Hand]

    @property
    def played_at(self) -> datetime:
        return time_at(self.key.played)


class FoundHand(NamedTuple):
    found: FoundMatch
    number: int
    hand: Hand

    @property
    def cursor(self) -> str:
        """It names the hand by its id. A sequence number could betray a hidden foul."""
        played, opened, match = self.found.key
        return f"{played}.{opened}.{match.hex}.{self.hand.id.hex}"

    @property
    def winners(self) -> list[int]:
        return winners_of(self.hand.outcome, self.hand.winner, self.hand.deltas)

    @property
    def patterns(self) -> list[str]:
        return list(patterns_of(self.hand.score))

    @property
    def value(self) -> int | None:
        return None if self.found.match.by_totals else value_of(self.hand.score, self.hand.deltas)


class HandPage(NamedTuple):
    hands: list[FoundHand]
    # The `after` of the next page, if there is one.
    next: str | None


def found_matches(
    selection: Selection, start: MatchKey | None = None, at_once: int = MATCHES_AT_ONCE
) -> Iterator[FoundMatch]:
    """The latest first, from `start` on. It holds a few at a time, and no cursor or transaction."""
    before = start and start._replace(stream=UUID(int=min(start.stream.int + 1, 2**128 - 1)))
    for keys in candidates(selection, before, at_once):
        rows = Match.objects.filter(stream__in=[key.stream for key in keys])
        matches = {match.stream: match for match in rows if selection.takes_match(match)}
        hands: defaultdict[UUID, list[Hand]] = defaultdict(list)
        for hand in Hand.objects.filter(stream__in=matches).order_by("stream", "first_seq"):
            hands[hand.stream].append(hand)
        taken = [(key, matches[key.stream]) for key in keys if key.stream in matches]
        names = names_at_tables([match.people for _, match in taken])
        for (key, match), seated in zip(taken, names, strict=True):
            numbered = enumerate(hands[match.stream], 1)
            if wanted := {n: hand for n, hand in numbered if selection.takes_hand(match, hand)}:
                yield FoundMatch(key, match, seated, wanted)


def page_after(selection: Selection, after: str = "") -> HandPage:
    hands = list(islice(_hands_after(selection, after), HANDS_A_PAGE + 1))
    shown = hands[:HANDS_A_PAGE]
    return HandPage(shown, shown[-1].cursor if len(hands) > HANDS_A_PAGE else None)


def games_in(scope: Scope) -> list[Game]:
    if scope.tournament:
        played = Match.objects.filter(tournament=scope.tournament).values_list("game", flat=True)
        return [GAMES[game] for game in played[:1]]
    return [GAMES[id_] for id_ in GAMES if is_met(Condition([term(scope.club, "game", id_)]))]


def is_behind(scope: Scope) -> bool:
    """Whether a rebuild, as after an upgrade, or a change of date has yet to reach the list."""
    if scope.tournament:
        marks = due_marks().filter(tournament=scope.tournament)
    else:
        own = Match.objects.filter(tournament=OuterRef("tournament")).values("club")[:1]
        marks = due_marks().alias(club=Subquery(own)).filter(club=scope.club)
    return marks.exists() or jobs.under_way().filter(kind="rebuild").exists()


def _hands_after(selection: Selection, after: str) -> Iterator[FoundHand]:
    start, last = _read_cursor(after) if after else (None, None)
    for found in found_matches(selection, start):
        # If that hand is gone, its match begins again, so that none is missed.
        passed = next((number for number, hand in found.hands.items() if hand.id == last), 0)
        yield from (FoundHand(found, n, hand) for n, hand in found.hands.items() if n > passed)


def _read_cursor(text: str) -> tuple[MatchKey, UUID]:
    if not (parts := _CURSOR.fullmatch(text)):
        cause = phrase("This link to a later page is incomplete. Begin at the first page.")
        raise Refused("bad_cursor", cause)
    return MatchKey(int(parts[1]), int(parts[2]), UUID(parts[3])), UUID(parts[4])
