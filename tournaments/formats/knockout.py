"""A knockout: the best of each table go on through a bracket, and the rest are out."""

from collections.abc import Callable, Iterator, Sequence
from itertools import filterfalse

from frame.phrases import Phrase, phrase
from frame.refusals import Refused
from gameplay.rules.chance import Chance
from gameplay.rules.registry import rules_for
from scoring.official import Deduction, Points
from tournaments.domain.events import Seating, SlotRequest
from tournaments.domain.regulations import Regulations, Stage, check_range
from tournaments.domain.state import Round
from tournaments.draws.brackets import plan_bracket
from tournaments.formats.base import DrawOrder, DrawPlan, Format, Ranker
from tournaments.formats.bracket import StageBracket, rounds_played
from tournaments.formats.requests import playing, request_for


class Knockout(Format):
    name = phrase("Knockout")
    boxes = ("players", "carry", "advance", "table_size")
    criteria = {
        "round_reached": phrase("Knockout round reached"),
        "table_place": phrase("Place at the table"),
    }
    ranking_rule = phrase(
        "In a knockout, whoever reached a later round ranks higher, and then whoever placed higher "
        "at their last table, where the higher seed takes a tie. Points part those still equal."
    )
    needs_results = can_be_seeded = has_own_final = True
    # Or they would take the place of somebody who is still playing.
    disqualification = Deduction(forfeit=True)

    @classmethod
    def settings(cls, rules: Regulations, given: Stage, field: int) -> dict[str, int | None]:
        seats = rules.seats_in(given)
        rules_for(rules.game, rules.options, seats)
        check_range(phrase("Players at a table"), seats, 2, rules.table_size)
        check_range(phrase("Players who go on from a table"), given.advance, 1, min(2, seats - 1))
        return {"advance": given.advance, "table_size": given.table_size}

    @classmethod
    def describe(cls, stage: Stage) -> list[Phrase]:
        return [phrase("%(count)s of each table go on", count=stage.advance)]

    @classmethod
    def rounds_for(cls, rules: Regulations, number: int, players: int) -> int:
        stage = rules.stages[number]
        seats, short = rules.seats_in(stage), rules.may_be_short(stage)
        return rounds_played(plan_bracket(players, seats, stage.advance, short), rules, number)

    def check_amendment(self, new: Regulations) -> None:
        was, now = (
            [each.players for each in rules.stages[self.number + 1 : self.number + 2]]
            for rules in (self.state.regulations, new)
        )
        if self.rounds and was != now:
            cause = phrase("The knockout is under way, so how many it sends on can't change.")
            raise Refused("under_way", cause)
        super().check_amendment(new)

    def rounds_planned(self) -> int:
        return self.bracket().planned_rounds or 1

    def takes_late_entries(self) -> bool:
        return not self.number and not self.rounds

    def plan(self, order: DrawOrder) -> DrawPlan:
        state, played = self.state, len(self.rounds)
        bracket = self.bracket()
        if not played:
            seeds = playing(state, first=[*order.seeds, *self._by_lot(order)])
            bracket = StageBracket(state, self.number, [], seeds)
        fillers, lots, byes = state.fillers, [], self._present(bracket.earned(played + 1))
        for slot, table in enumerate(bracket.columns[played], 1):
            present = self._present(table.earned)
            if len(present) <= max(bracket.advancing_from(played + 1, slot), 1):
                byes += present
                continue
            while len(present) not in state.table_sizes and fillers:
                present.append(fillers.pop(0))
            lots.append(SlotRequest(slot, request_for(self, present, f"{order.seed}/{slot}")))
        return DrawPlan(lots, bracket.layout, byes, uses_results=bool(played))

    def history(self, number: int) -> list[Round]:
        return []

    def to_seat(self, draft: Round) -> list[int]:
        if not self.rounds:
            return self.state.active
        return self._present(self.bracket().earned(len(self.rounds)))

    def slot_of(self, draft: Round, table: Sequence[int]) -> int:
        players = self._players(table)
        return max((t.slot for t in draft.seating.tables if players & {*t.entries}), default=1)

    def check_by_hand(self, draft: Round, seating: Seating) -> None:
        was, now = ({self._players(t.entries) for t in s.tables} for s in (draft.seating, seating))
        if was != now:
            cause = phrase("In a knockout the bracket decides who meets. Only seats can change.")
            raise Refused("bad_seating", cause)

    def may_exchange(self, played: Round, one: int, other: int) -> bool:
        return False

    def slots_for(self, played: Round, entry: int) -> set[int]:
        return set()

    def figures(self, rounds: Sequence[Round], rank: Ranker) -> Callable[[int], list[Points]]:
        reached = StageBracket(self.state, self.number, rounds).progress()
        figures: dict[int, list[Points]] = {e: [n, -place] for e, (n, place) in reached.items()}
        return lambda entry: figures.get(entry, [0, 0])

    def due_in(self, draft: Round) -> list[int]:
        if not draft.layout.bracket:  # It was drawn before the stage became a knockout.
            return []
        bracket = StageBracket(self.state, self.number, self.rounds, draft.layout.groups[0])
        return bracket.due_in(len(self.rounds))

    def due_by_round(self) -> Iterator[tuple[Round, list[int]]]:
        bracket = self.bracket()
        for place, played in enumerate(self.rounds):
            # While a match is open again for correcting, it has sent nobody on.
            if all(table.decided for column in bracket.columns[:place] for table in column):
                yield played, bracket.due_in(place)

    def has_places_at_stake(self) -> bool:
        return 0 < len(self.rounds) < len(self.bracket().layout.bracket)

    def players_in_draw(self) -> int | None:
        return None

    def bracket(self) -> StageBracket:
        return StageBracket(self.state, self.number, self.rounds)

    def _by_lot(self, order: DrawOrder) -> list[int]:
        """With no stage before it, lots give the seeds that the organizer has not."""
        if self.number or self.state.revision < 2:
            return []
        lots = Chance(f"{order.seed}/seeds").shuffled(self.state.active)
        return [*filterfalse(set(order.seeds).__contains__, lots)]

    def _present(self, earned: Sequence[int | None]) -> list[int]:
        return [entry for entry in earned if entry and self.state.may_play(entry)]

    def _players(self, table: Sequence[int]) -> frozenset[int]:
        return frozenset(entry for entry in table if not self.state.entrants[entry].filler)
