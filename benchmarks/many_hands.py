"""Many hands, made quickly: the bots' verdicts on hands stored by their points, in plain rows.

Only the search terms come from their projector, and the events carry no real hashes.
"""

import random
from collections import Counter
from datetime import UTC, datetime, timedelta
from typing import Any
from uuid import UUID, uuid4

import msgspec
from django.db import connection, transaction
from msgspec.structs import replace

from benchmarks.sample_data import new_club
from clubs.accounts.roles import grant_role
from clubs.models import Account
from gameplay import events
from gameplay.hand_search.projections import project_terms
from gameplay.hand_search.terms import patterns_of
from gameplay.matches.corrections import judged
from gameplay.models import Hand, Match
from gameplay.rules.registry import DEFAULT_GAME, rules_for
from gameplay.rules.simulation import simulate_hands
from ledger import sql
from ledger.events import Fact, Recorded, payload_of
from ledger.store import SYSTEM, CommandContext

MEMBERS = 40
SEATS = 4
HANDS = 8
ORIGINALS = 300
# The oldest hands, and no others, have a foul and this value.
RARE_HANDS, RARE_VALUE = 3, 500

_START = datetime(2015, 1, 1, tzinfo=UTC)
_EVENT = """INSERT INTO ledger_event (stream, seq, type, version, payload, actor, time, key, hash)
    VALUES (%s, %s, %s, 1, %s, 'system', '2026-01-01T00:00:00.000000Z', '', '')"""


class ManyHands:
    def __init__(self) -> None:
        self.club, self._people = new_club(MEMBERS)
        self.account = Account.objects.create(username="bench").id
        grant_role(CommandContext(SYSTEM), self.club, self.account, "owner")
        self._chance, self._matches = random.Random(0), 0
        self._rules = rules = rules_for(DEFAULT_GAME.id, {}, SEATS)
        played = simulate_hands(rules, ORIGINALS, "hands")
        self._verdicts = [judged(rules, uuid4(), moves) for moves in played]

    def searches(self) -> dict[str, dict[str, Any]]:
        counts = Counter(code for each in self._verdicts for code in patterns_of(each.score))
        ranked, player = counts.most_common(), self._people[0]
        (common, most), (rare, least) = ranked[0], ranked[-1]
        return {
            "no filter": {},
            "a player": {"player": player},
            f"a pattern, in {most / ORIGINALS:.0%} of hands": {"pattern": common},
            f"a pattern, in {least / ORIGINALS:.1%} of hands": {"pattern": rare},
            "a winner and the common pattern": {"winner": player, "pattern": common},
            "a player and the rare pattern": {"player": player, "pattern": rare},
            f"a foul, in the {RARE_HANDS} oldest hands": {"foul": "any", "game": DEFAULT_GAME.id},
            f"a value, in the {RARE_HANDS} oldest hands": {"min_value": RARE_VALUE},
            "the first week": {"last_day": (_START + timedelta(days=7)).date()},
        }

    def grow_to(self, hands: int) -> None:
        with transaction.atomic():
            while self._matches * HANDS < hands:
                self._add_match()
                self._matches += 1
        if connection.vendor == "postgresql":
            # As the server's own vacuuming would have, over the years.
            sql.run("ANALYZE")

    def _add_match(self) -> None:
        stream, time = uuid4(), _START + timedelta(hours=6 * self._matches)
        seats = [events.Seat(each, True) for each in self._chance.sample(self._people, SEATS)]
        game, options, _ = self._rules
        opened = events.MatchOpened(
            self.club, None, None, None, time, game.id, dict(options), seats, HANDS
        )
        verdicts = [replace(v, hand=uuid4()) for v in self._chance.sample(self._verdicts, HANDS)]
        if self._matches < RARE_HANDS:
            foul = events.FoundFoul(1, 0, next(iter(game.fouls)), False)
            verdicts[0] = replace(verdicts[0], fouls=[foul], score={"value": RARE_VALUE})
        fields = msgspec.structs.asdict(opened) | {"seats": msgspec.to_builtins(seats)}
        totals = [sum(each.deltas[seat] for each in verdicts) for seat in range(SEATS)]
        sql.insert(Match(stream=stream, totals=totals, hands=HANDS, confirmed=True, **fields))
        facts: list[Fact] = [opened]
        for verdict in verdicts:
            sql.insert(_hand(stream, len(facts) + 1, verdict))
            result = {"type": "result", "deltas": verdict.deltas, "winner": verdict.winner}
            facts += [events.HandBegun(verdict.hand, result), verdict]
        numbered = list(enumerate(facts, 1))
        sql.run_for_each(_EVENT, [(stream, n, f.type, payload_of(f)) for n, f in numbered])
        for seq, fact in numbered:
            project_terms(stream, Recorded(seq, fact, SYSTEM, time, ""))


def _hand(stream: UUID, first_seq: int, verdict: events.HandJudged) -> Hand:
    return Hand(
        stream=stream,
        id=verdict.hand,
        first_seq=first_seq,
        outcome=verdict.outcome,
        winner=verdict.winner,
        deltas=verdict.deltas,
        fouls=msgspec.to_builtins(verdict.fouls),
        score=verdict.score,
    )
