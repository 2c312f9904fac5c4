"""A final table: the best few play each other, and rank above everybody else."""

from collections.abc import Callable, Sequence

from frame.phrases import phrase
from frame.refusals import Refused
from scoring.official import Points
from tournaments.domain.regulations import Regulations, Stage
from tournaments.domain.state import Round
from tournaments.formats.base import DrawOrder, DrawPlan, Ranker
from tournaments.formats.schedule import Schedule


class Final(Schedule):
    name = phrase("Final table")
    boxes = ("rounds", "carry")
    criteria = {"finalist": phrase("Playing the final")}

    @classmethod
    def cut_size(cls, rules: Regulations, given: Stage, field: int) -> tuple[int | None, int]:
        most = min(field, rules.table_size)
        return given.players or most, most

    def takes_late_entries(self) -> bool:
        return not self.number and not self.rounds

    def plan(self, order: DrawOrder) -> DrawPlan:
        if (count := len(self.state.active)) > self.state.regulations.table_size:
            cause = phrase("%(count)s players don't fit at one final table.", count=count)
            raise Refused("too_many_players", cause)
        return super().plan(order)

    def figures(self, rounds: Sequence[Round], rank: Ranker) -> Callable[[int], list[Points]]:
        return lambda entry: [entry in rounds[-1].placed]
