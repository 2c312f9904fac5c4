"""A fixed schedule: all its rounds are drawn at once, with as few repeats as can be."""

from collections.abc import Sequence

from frame.phrases import phrase
from tournaments.domain.events import SlotRequest
from tournaments.formats.base import DrawPlan, Format
from tournaments.formats.requests import playing, request_for, with_fillers


class Schedule(Format):
    name = phrase("Fixed schedule")

    def plan(self, seed: str, standings: Sequence[int]) -> DrawPlan:
        players = with_fillers(self.state, playing(self.state), self.state.fillers)
        return DrawPlan([SlotRequest(1, request_for(self, players, seed, self.rounds_left()))])
