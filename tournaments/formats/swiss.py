"""Swiss: each round seats neighbours in the standings who have not met yet."""

from collections.abc import Sequence

from frame.phrases import phrase
from tournaments.domain.events import SlotRequest
from tournaments.domain.state import Round
from tournaments.draws.field import table_sizes
from tournaments.draws.groups import snake
from tournaments.formats.base import DrawPlan, Format
from tournaments.formats.requests import playing, request_for, with_fillers


class Swiss(Format):
    name = phrase("Swiss")
    needs_results = can_be_seeded = True

    def plan(self, seed: str, standings: Sequence[int]) -> DrawPlan:
        state, players = self.state, playing(self.state)
        if self.rounds:
            players = [*filter(set(players).__contains__, standings)]
        players = with_fillers(state, players, state.fillers)
        if self.draws_by_rating():
            players = self._spread_over_tables(players)
        # Before any result there is no order to go by, so it begins by lot or by rating.
        in_order = bool(state.rounds) or self.draws_by_rating()
        request = request_for(self, players, seed, method="swiss" if in_order else "schedule")
        return DrawPlan([SlotRequest(1, request)], uses_results=bool(state.rounds))

    def history(self, number: int) -> list[Round]:
        return self.state.rounds[: number - 1]

    def _spread_over_tables(self, by_seed: Sequence[int]) -> list[int]:
        """The draw seats neighbours together, so list tables of equal strength in a row."""
        rules = self.state.regulations
        size = min(rules.seats_in(self.stage), len(by_seed))
        sizes = table_sizes(len(by_seed), size, rules.may_be_short(self.stage))
        tables = [table for band in snake(sizes) for table in band]
        seated = sorted(range(len(tables)), key=tables.__getitem__)
        return [*(by_seed[seed] for seed in seated), *by_seed[len(tables) :]]
