"""Playing a tournament on its events alone, with no database, so that many can be tried."""

from datetime import UTC, datetime
from types import SimpleNamespace
from uuid import UUID

from tournaments.domain import events
from tournaments.domain.fold import fold_tournament
from tournaments.domain.state import MatchResult
from tournaments.formats.registry import format_of
from tournaments.formats.regulations import regulations_from
from tournaments.ranking.cuts import shortlist
from tournaments.ranking.pairing import check_draft, plan_draw, seatings_for

TOTALS = {2: [5, -5], 3: [7, 1, -8], 4: [9, 3, -4, -8]}


def lowest_number_wins(entries):
    return [TOTALS[len(entries)][sorted(entries).index(entry)] for entry in entries]


class Simulation:
    def __init__(self, players, fillers=0, **regulations):
        self.recorded, self.results = [], {}
        rules = regulations_from({"game": "daer", **regulations})
        self.add(events.TournamentCreated(UUID(int=0), rules, False))
        for entry in range(1, players + fillers + 1):
            self.add(events.PlayerEntered(entry, UUID(int=entry), None, entry > players, 0))

    def add(self, fact):
        seq, time = len(self.recorded) + 1, datetime(2026, 1, 1, tzinfo=UTC)
        self.recorded.append(SimpleNamespace(seq=seq, time=time, fact=fact))

    @property
    def state(self):
        return fold_tournament(UUID(int=0), self.recorded, self.results.__getitem__)

    def play(self, totals=lowest_number_wins, seed="s", seeds=()):
        """Draw one round, publish it and confirm its results. Gives its seating."""
        state = self.state
        plan = plan_draw(state, seed, seeds=seeds)
        rounds = seatings_for(state, plan, lambda done, total: None)
        at = state.next_round, state.stage_number
        drawn = events.RoundsDrawn(*at, seed, 1, plan.lots, plan.layout, {}, rounds, {}, [*seeds])
        self.add(drawn)
        check_draft(state := self.state, drawn)
        matches = [UUID(int=len(self.results) + n) for n in range(len(rounds[0].tables))]
        for match, table in zip(matches, rounds[0].tables, strict=True):
            self.results[match] = MatchResult(match, totals(table.entries), 1, 1, 1, True, True)
        self.add(events.RoundPublished(at[0], matches, format_of(state).due_in(state.drafts[0])))
        return rounds[0]

    def cut(self):
        stage = self.state.stage_number + 1
        table, places, due, _ = shortlist(self.state, stage)
        eligible = [row.entrant.number for row in table]
        self.add(events.CutMade(stage, eligible, due, eligible[:places], {}, None))
        return eligible[:places]

    def disqualify(self, entry, number):
        state = self.state
        cost = format_of(state).disqualification
        stage = state.stage_number
        self.add(events.Penalised(entry, "disqualification", stage, number, *cost, None, None))
