"""Honest tournaments in which anything may happen, played by the real commands."""

import random
from contextlib import suppress

from frame.refusals import Refused
from gameplay.matches.corrections import correct_points
from gameplay.matches.queries import hands_of
from gameplay.models import Match
from tests.factories import TournamentFactory, accepted, finish, state
from tournaments.entries import commands as entries
from tournaments.entries.penalties import penalise
from tournaments.entries.returns import return_player
from tournaments.entries.substitutes import substitute
from tournaments.entries.withdrawals import withdraw_player
from tournaments.ranking.cuts import disputes, rounds_left, shortlist
from tournaments.rounds import commands as rounds
from tournaments.rounds import cuts, drawing
from tournaments.setup.commands import finish_tournament

PLANS = {
    "swiss": [{"kind": "swiss", "rounds": 2}, {"kind": "knockout", "players": 6, "advance": 2}],
    "groups": [{"kind": "groups", "groups": 2}, {"kind": "swiss", "players": 6, "carry": "half"}],
    "schedule": [{"kind": "schedule", "rounds": 2}, {"kind": "final"}],
    "knockout": [{"kind": "knockout", "advance": 2}, {"kind": "final"}],
}


class RandomDay:
    def __init__(self, club, plan, seed):
        self.chance = chance = random.Random(f"{plan}/{seed}")
        self.tournament = TournamentFactory(
            club=club,
            players=chance.randint(8, 12),
            stages=PLANS[plan],
            seeded=chance.random() < 0.5,
            short_tables=chance.random() < 0.7,
        )
        self.attempt(entries.add_filler)

    @property
    def state(self):
        return state(self.tournament)

    def attempt(self, command, *arguments, **more):
        with suppress(Refused):
            return accepted(command, self.tournament.stream, *arguments, **more)

    def play(self):
        for _ in range(7):
            for _ in range(2):
                self.incident()
            for dispute in disputes(self.state):
                self.attempt(cuts.uphold_cut, dispute.stage, dispute.round, "too late")
            if rounds_left(now := self.state) > 0:
                self.play_round(now.next_round)
            elif now.next_stage:
                self.cut(now)
            else:
                break
        accepted(finish_tournament, self.tournament.stream)
        return self.tournament

    def play_round(self, number):
        if not self.attempt(drawing.draw_round, number, str(self.chance.random()), True):
            return
        draft = self.state.drafts[0]
        if self.chance.random() < 0.4 and len(draft.placed) > 1:
            self.attempt(drawing.swap_players, draft.version, *self.chance.sample(draft.placed, 2))
        self.attempt(rounds.publish_round, number, self.state.drafts[0].version)
        if self.chance.random() < 0.4:
            remedy = self.chance.choice(["filler", "short_table", "redraw"])
            self.attempt(withdraw_player, self.chance.choice(draft.placed), remedy)
        for match in Match.objects.filter(tournament=self.tournament.stream, confirmed=False):
            finish(match, *self.points(match))

    def cut(self, now):
        listed = shortlist(now, now.stage_number + 1)
        eligible = [row.entrant.number for row in listed.table]
        if self.chance.random() < 0.3:
            self.chance.shuffle(eligible)
        self.attempt(cuts.make_cut, now.stage_number + 1, eligible[: listed.places], "agreed")

    def points(self, match):
        points = [self.chance.randint(-2, 2) for _ in match.seats[1:]]
        return [-sum(points), *points]

    def incident(self):
        now, chance = self.state, self.chance
        entry, name = chance.choice([*now.entrants]), f"选手{chance.randrange(10**6)}"
        played = [result.match for each in now.rounds for result in each.results]
        match chance.randrange(9):
            case 0:
                self.attempt(withdraw_player, entry)
            case 1 if gone := [each.number for each in now.entrants.values() if each.withdrawn]:
                self.attempt(return_player, gone[0])
            case 2:
                self.attempt(substitute, entry, name, now.next_round, None)
            case 3:
                self.attempt(entries.enter_guests, [(name, "梅队")])
            case 4:
                self.attempt(entries.change_entry, entry, "梅队", chance.choice([None, 1, 9]))
            case 5:
                kind = chance.choice(["conduct", "disqualification"])
                self.attempt(penalise, entry, kind, chance.randint(1, now.next_round), "rude")
            case 6 | 7 | 8 if played:
                match = Match.objects.get(stream=chance.choice(played))
                hand, result = hands_of(match).get().id, {"deltas": self.points(match)}
                with suppress(Refused):
                    accepted(correct_points, match.stream, hand, result, "misread")
