"""Swiss: each round seats neighbours in the standings who have not met yet."""

from collections.abc import Sequence

from frame.phrases import phrase
from tournaments.domain.events import SlotRequest
from tournaments.domain.state import Round
from tournaments.draws.field import table_sizes
from tournaments.draws.fillers import seats_for_players
from tournaments.draws.groups import snake
from tournaments.draws.request import Method
from tournaments.formats.base import DrawOrder, DrawPlan, Format
from tournaments.formats.requests import players_of, playing, request_for, with_fillers


class Swiss(Format):
    name = phrase("Swiss")
    needs_results = can_be_seeded = True

    def plan(self, order: DrawOrder) -> DrawPlan:
        state = self.state
        players = playing(state, first=order.standings or order.seeds)
        players = with_fillers(state, players, state.fillers)
        if order.seeds:
            players = self._spread_over_tables(players)
        # Before any result there is no order to go by, so it begins by lot or from seeds.
        method: Method = "swiss" if state.rounds or order.seeds else "schedule"
        request = request_for(self, players, order.seed, method=method)
        return DrawPlan([SlotRequest(1, request)], uses_results=bool(state.rounds))

    def history(self, number: int) -> list[Round]:
        return self.state.rounds[: number - 1]

    def _spread_over_tables(self, by_seed: Sequence[int]) -> list[int]:
        """The draw seats neighbours together, so list tables of equal strength in a row."""
        rules = self.state.regulations
        size, short = min(rules.seats_in(self.stage), len(by_seed)), rules.may_be_short(self.stage)
        fillers = sum(each.filler for each in players_of(self.state, by_seed))
        if seats := seats_for_players(len(by_seed) - fillers, fillers, size, short):
            sizes = table_sizes(len(by_seed) - fillers, seats, short_tables=True)
        else:
            sizes = table_sizes(len(by_seed), size, short)
        tables = [table for band in snake(sizes) for table in band]
        seated = sorted(range(len(tables)), key=tables.__getitem__)
        return [*(by_seed[seed] for seed in seated), *by_seed[len(tables) :]]
