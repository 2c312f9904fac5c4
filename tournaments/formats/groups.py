"""Groups: each plays a fixed schedule by itself, and the place in the group ranks first."""

from collections.abc import Callable, Sequence

from frame.phrases import Phrase, phrase
from frame.refusals import Refused
from scoring.tallies import Points
from tournaments.domain.events import DrawnTable, SlotRequest, StageLayout
from tournaments.domain.regulations import Regulations, Stage, check_range
from tournaments.domain.state import Round
from tournaments.draws.groups import split_into_groups
from tournaments.formats.base import DrawPlan, Format, Ranker
from tournaments.formats.requests import players_of, playing, request_for, with_fillers


class Groups(Format):
    name = phrase("Groups")
    boxes = (*Format.boxes, "groups")
    criteria = {"group_place": phrase("Place in the group")}
    can_be_seeded = True

    @classmethod
    def settings(cls, rules: Regulations, given: Stage, field: int) -> dict[str, int | None]:
        rounds = super().settings(rules, given, field)
        check_range(phrase("Number of groups"), given.groups, 2, max(2, field // 2))
        return rounds | {"groups": given.groups}

    @classmethod
    def describe(cls, stage: Stage) -> list[Phrase]:
        return [phrase("%(count)s groups", count=stage.groups), *super().describe(stage)]

    def plan(self, seed: str, standings: Sequence[int]) -> DrawPlan:
        groups, fillers, lots, byes = self._groups(), self.state.fillers, [], []
        for slot, group in enumerate(groups, 1):
            left = [entry for entry in group if self.state.may_play(entry)]
            if len(left) < 2:
                byes += left
                continue
            players = with_fillers(self.state, left, fillers)
            request = request_for(self, players, f"{seed}/{slot}", self.rounds_left())
            lots.append(SlotRequest(slot, request))
        return DrawPlan(lots, StageLayout(groups), byes)

    def fits(self, layout: StageLayout) -> bool:
        return len(layout.groups) == self.stage.groups

    def slot_of(self, draft: Round, table: Sequence[int]) -> int:
        players = {entry for entry in table if not self.state.entrants[entry].filler}
        for slot, group in enumerate(draft.layout.groups, 1):
            if players.issubset(group):
                return slot
        cause = phrase("These are not all of one group: %(names)s.", names=self.state.named(table))
        raise Refused("bad_seating", cause)

    def may_exchange(self, played: Round, one: int, other: int) -> bool:
        return all((one in group) == (other in group) for group in played.layout.groups)

    def figures(self, rounds: Sequence[Round], rank: Ranker) -> Callable[[int], list[Points]]:
        places = self.group_places(rounds, rank)
        return lambda entry: [-places.get(entry, (0, len(self.state.entrants)))[1]]

    def group_of(self, table: DrawnTable) -> int | None:
        return table.slot

    def group_places(self, rounds: Sequence[Round], rank: Ranker) -> dict[int, tuple[int, int]]:
        return {
            entry: (number, place)
            for number, group in enumerate(rounds[-1].layout.groups, 1)
            for entry, place in rank(group).items()
        }

    def _groups(self) -> list[list[int]]:
        """Once they are published they stay, and a late player joins the smallest."""
        state, active = self.state, playing(self.state)
        if not self.rounds:
            size = state.regulations.table_size
            split = split_into_groups(players_of(state, active), self.stage.groups, size)
            return [[*map(int, group)] for group in split]
        groups = [list(group) for group in self.rounds[-1].layout.groups]
        grouped = {entry for group in groups for entry in group}
        for late in (entry for entry in active if entry not in grouped):
            min(groups, key=lambda group: sum(map(state.may_play, group))).append(late)
        return groups
