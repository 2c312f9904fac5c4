"""A fixed schedule: all its rounds are drawn at once, with as few repeats as can be."""

from frame.phrases import phrase
from tournaments.domain.events import SlotRequest
from tournaments.formats.base import DrawOrder, DrawPlan, Format
from tournaments.formats.requests import playing, request_for, with_fillers


class Schedule(Format):
    name = phrase("Fixed schedule")

    def plan(self, order: DrawOrder) -> DrawPlan:
        players = with_fillers(self.state, playing(self.state), self.state.fillers)
        return DrawPlan(
            [SlotRequest(1, request_for(self, players, order.seed, self.rounds_left()))]
        )
