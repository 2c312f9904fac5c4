"""Groups: each plays a fixed schedule by itself, and the place in the group ranks first."""

from collections.abc import Callable, Sequence

from frame.phrases import Phrase, phrase
from frame.refusals import Refused
from scoring.official import Points
from tournaments.domain.events import DrawnTable, SlotRequest, StageLayout
from tournaments.domain.regulations import Regulations, Stage, check_range
from tournaments.domain.state import Round
from tournaments.draws.groups import split_into_groups
from tournaments.formats.base import DrawOrder, DrawPlan, Format, Ranker
from tournaments.formats.requests import players_of, playing, request_for, with_fillers


class Groups(Format):
    name = phrase("Groups")
    boxes = (*Format.boxes, "groups")
    criteria = {"group_place": phrase("Place in the group")}
    ranking_rule = phrase(
        "In a stage of groups, the place in the group comes first. Points part those with the same."
    )
    can_be_seeded = True

    @classmethod
    def settings(cls, rules: Regulations, given: Stage, field: int) -> dict[str, int | None]:
        rounds = super().settings(rules, given, field)
        check_range(phrase("Number of groups"), given.groups, 2, max(2, field // 2))
        return rounds | {"groups": given.groups}

    @classmethod
    def describe(cls, stage: Stage) -> list[Phrase]:
        return [phrase("%(count)s groups", count=stage.groups), *super().describe(stage)]

    def plan(self, order: DrawOrder) -> DrawPlan:
        groups, fillers, lots, byes = self._groups(order.seeds), self.state.fillers, [], []
        for slot, group in enumerate(groups, 1):
            left = [entry for entry in group if self.state.may_play(entry)]
            if len(left) < 2:
                byes += left
                continue
            players = with_fillers(self.state, left, fillers)
            request = request_for(self, players, f"{order.seed}/{slot}", self.rounds_left())
            lots.append(SlotRequest(slot, request))
        return DrawPlan(lots, StageLayout(groups), byes)

    def fits(self, layout: StageLayout) -> bool:
        return len(layout.groups) == self.stage.groups

    def slot_of(self, draft: Round, table: Sequence[int]) -> int:
        slots = [slot for slot, group in enumerate(self._members(draft), 1) if {*group} & {*table}]
        if len(slots) == 1:
            return slots[0]
        cause = phrase("These are not all of one group: %(names)s.", names=self.state.named(table))
        raise Refused("bad_seating", cause)

    def may_exchange(self, played: Round, one: int, other: int) -> bool:
        return all((one in group) == (other in group) for group in self._members(played))

    def slots_for(self, played: Round, entry: int) -> set[int]:
        groups = dict(enumerate(self._members(played), 1))
        return {slot for slot, group in groups.items() if entry in group} or set(groups)

    def cut_order(self, entries: Sequence[int]) -> list[int]:
        """The best who is left in each group, then the second best, and so on."""
        if self.state.revision < 2:
            return list(entries)
        order = {entry: at for at, entry in enumerate(entries)}
        places = {
            entry: place
            for group in self.state.groups_after(self.rounds)
            for place, entry in enumerate(sorted(order.keys() & group, key=order.__getitem__))
        }
        return sorted(entries, key=lambda entry: places.get(entry, len(entries)))

    def figures(self, rounds: Sequence[Round], rank: Ranker) -> Callable[[int], list[Points]]:
        places = self.group_places(rounds, rank)
        return lambda entry: [-places.get(entry, (0, len(self.state.entrants)))[1]]

    def group_of(self, table: DrawnTable) -> int | None:
        return table.slot

    def group_places(self, rounds: Sequence[Round], rank: Ranker) -> dict[int, tuple[int, int]]:
        return {
            entry: (number, place)
            for number, group in enumerate(self.state.groups_after(rounds), 1)
            for entry, place in rank(group).items()
        }

    def _members(self, played: Round) -> list[list[int]]:
        return self.state.groups_after([*self.history(played.number), played])

    def _groups(self, seeds: Sequence[int]) -> list[list[int]]:
        """Once they are published they stay, and a late player joins the smallest."""
        state, active = self.state, playing(self.state, first=seeds)
        if not self.rounds:
            size = state.regulations.table_size
            split = split_into_groups(players_of(state, active), self.stage.groups, size)
            return [[*map(int, group)] for group in split]
        groups = self.state.groups_after(self.rounds)
        grouped = {entry for group in groups for entry in group}
        for late in (entry for entry in active if entry not in grouped):
            min(groups, key=lambda group: sum(map(state.may_play, group))).append(late)
        return groups
