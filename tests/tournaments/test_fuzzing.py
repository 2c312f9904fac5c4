"""Tournaments of every format, through whatever an organizer may do to them."""

import random

import pytest
from django.db import transaction
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule, run_state_machine_as_test

from frame.refusals import Refused
from gameplay.matches import commands as matches
from gameplay.matches.corrections import correct_points
from gameplay.matches.queries import hands_of, match_of
from ledger.verification import verify
from tests.factories import TournamentFactory, state, system
from tests.fuzzing import EFFORT
from tests.tournaments.days import rows
from tests.tournaments.promises import assert_the_season_agrees, run_checked
from tests.tournaments.results.readers import assert_the_results_add_up
from tournaments import queries
from tournaments.entries import commands, penalties, returns, substitutes, withdrawals
from tournaments.formats.registry import FORMATS
from tournaments.ranking.cuts import disputes, shortlist
from tournaments.rounds import commands as rounds
from tournaments.rounds import cuts, drawing
from tournaments.setup.commands import finish_tournament

PLANS = [
    [{"kind": "schedule", "rounds": 2}, {"kind": "final", "carry": "half"}],
    [{"kind": "swiss", "rounds": 3}],
    [{"kind": "groups", "rounds": 1}, {"kind": "knockout", "players": 4, "table_size": 2}],
    [{"kind": "knockout", "advance": 2}],
]
HANDS = 2
# Each step draws its own choices from a seed, since few examples can be afforded.
seeds = st.integers(0, 2**32).map(random.Random)


class Day(RuleBasedStateMachine):
    def __init__(self, club, client, stages):
        super().__init__()
        self.club, self.client, self.stages = club, client, stages
        self.savepoint, self.tournament, self.is_sound = transaction.savepoint(), None, False

    @initialize(chance=seeds)
    def begin(self, chance):
        chance.seed(f"{chance.random()} {self.stages}")
        more = {"players": chance.randint(6, 9), "short_tables": chance.random() < 0.7}
        self.tournament = TournamentFactory(club=self.club, stages=self.stages, hands=HANDS, **more)
        self.id, self.chance, self.will_undo = self.tournament.stream, chance, False
        self.go_on()
        self.is_sound = True

    @rule(chance=seeds)
    def something_happens(self, chance):
        self.is_sound = False
        self.chance = random.Random(chance.random() + self.chance.random())
        entry = self.chance.choice([*self.now.entrants])
        acts = [self.withdraw, self.come_back, self.penalise, self.lift, self.substitute]
        act, *_ = self.chance.choices([*acts, self.correct, self.take_back], [6, 2, 4, 1, 2, 4, 1])
        before, self.will_undo = rows(self.tournament), self.chance.random() < 0.5
        undo = act(entry)
        if undo and self.will_undo:
            assert undo() is not None
            assert rows(self.tournament) == before, (act.__name__, entry)
        if self.chance.random() < 0.6:
            self.go_on()
        self.is_sound = True

    def teardown(self):
        if self.is_sound:
            assert_the_results_add_up(self.client, self.tournament)
            while self.now.still_out:
                self.go_on()
            self.rule_on_disputes()
            self.run(finish_tournament, self.id)
            assert_the_results_add_up(self.client, self.tournament)
            assert_the_season_agrees(self.client, self.club, self.tournament)
            assert verify(lambda *progress: None).findings == []
        transaction.savepoint_rollback(self.savepoint)

    @property
    def now(self):
        return state(self.tournament)

    def run(self, command, *arguments, about=()):
        meanwhile = (lambda: False) if self.will_undo else self.play_elsewhere(about)
        return run_checked(self.tournament, command, *arguments, about=about, meanwhile=meanwhile)

    # What an organizer does. Each gives its undo, if it was done and has one.

    def withdraw(self, entry):
        if self.now.entrants[entry].withdrawn:
            return self.come_back(entry)
        offered = withdrawals.seat_choices(self.now, entry) or [*withdrawals.SEAT_CHOICES]
        remedy = self.chance.choice(offered)
        assert self.run(withdrawals.withdraw_player, self.id, entry, remedy, about=[entry])
        return lambda: self.run(returns.return_player, self.id, entry, about=[entry])

    def come_back(self, entry):
        gone = [each.number for each in self.now.entrants.values() if each.withdrawn]
        entry = self.chance.choice(gone or [entry])
        assert self.run(returns.return_player, self.id, entry, about=[entry])

    def penalise(self, entry):
        kind = self.chance.choice(["lateness", "conduct", "forfeit", "disqualification"])
        number = self.chance.randint(1, penalties.last_round_to_penalise(self.now))
        amounts = self.chance.choice([5, 15, 20]), self.chance.randint(0, 9), 1
        given = self.run(
            penalties.penalise, self.id, entry, kind, number, "seen", *amounts, about=[entry]
        )
        lifting = (penalties.lift_penalty, self.id, given and given["penalty"], "a mistake")
        return given and (lambda: self.run(*lifting, about=[entry]))

    def lift(self, entry):
        for each in self.now.penalties[-1:]:
            assert self.run(
                penalties.lift_penalty, self.id, each.id, "pardoned", about=[each.entry]
            )

    def substitute(self, entry):
        number = self.chance.randint(1, self.now.next_round)
        plays_own = self.now.player_for(entry, number) == self.now.entrants[entry]

        def send(name):
            return self.run(
                substitutes.substitute, self.id, entry, name, number, number, about=[entry]
            )

        return send("替补") and plays_own and (lambda: send(""))

    def correct(self, entry):
        tables = [pair for each in self.now.rounds for pair in each.tables if pair[1].confirmed]
        table, result = self.chance.choice(tables or [(None, None)])
        if not (result and result.hands):
            return None
        hand = hands_of(match_of(result.match)).first()

        def send(deltas):
            arguments = result.match, hand.id, {"deltas": deltas}, "misread"
            return self.run(correct_points, *arguments, about=table.entries)

        assert send(self.points(len(table.entries)))
        return lambda: send(hand.deltas)

    def take_back(self, entry):
        self.run(rounds.cancel_round, self.id, len(self.now.rounds))

    # Ordinary play, which asks nothing: a preview here fails the test.

    def go_on(self):
        now = self.now
        if now.still_out:
            results = [r for each in now.rounds for r in each.results if not r.confirmed]
            for result in results:
                for _ in range(min(self.chance.randint(0, 4), HANDS - result.hands)):
                    self.score(result)
            if self.chance.random() < 0.8:
                rounds.confirm_complete_tables(system(), self.id)
            return
        self.rule_on_disputes()
        try:
            self.next_round(now)
        except Refused:
            # Too few are left, or a table needs a filler.
            commands.add_filler(system(), self.id)

    def next_round(self, now):
        if stage := cuts.stage_to_cut_for(now) if now.rounds_in(now.stage_number) else None:
            listed = shortlist(now, stage)
            cuts.make_cut(system(), self.id, stage, listed.due[: listed.places], "by lot")
        now = self.now
        if not now.drafts or queries.outdated_draft(now):
            drawing.draw_round(system(), self.id, now.next_round, str(self.chance.random()), True)
        rounds.publish_round(system(), self.id, now.next_round, self.now.drafts[0].version)

    def rule_on_disputes(self):
        for each in disputes(self.now):
            cuts.uphold_cut(system(), self.id, each.stage, each.round, "play has gone on")

    def play_elsewhere(self, about):
        """A hand at a table that stays unfinished, between a preview and its acceptance."""

        def play():
            tables = [pair for each in self.now.rounds[-1:] for pair in each.tables]
            for table, result in tables if any(result.hands for _, result in tables) else ():
                if not result.hands and not result.confirmed and not {*about} & {*table.entries}:
                    return self.score(result)
            return None

        return play

    def score(self, result):
        move = {"type": "result", "deltas": self.points(len(result.totals))}
        return matches.record_move(system(), result.match, move)

    def points(self, seats):
        others = [self.chance.randint(-9, 9) for _ in range(seats - 1)]
        return [*others, -sum(others)]


def test_the_plans_cover_every_format():
    assert {stage["kind"] for plan in PLANS for stage in plan} == set(FORMATS)


@pytest.mark.slow
@pytest.mark.parametrize("stages", PLANS, ids=lambda plan: "+".join(s["kind"] for s in plan))
def test_no_result_changes_unseen(club, owner, stages):
    how = settings(
        max_examples=3 * EFFORT,
        stateful_step_count=12,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(lambda: Day(club, owner, stages), settings=how)
