"""What every kind of stage answers. A format overrides the answers in which it differs."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from typing import ClassVar, NamedTuple

from msgspec.structs import replace

from frame.phrases import Phrase, phrase
from frame.refusals import Refused
from scoring.official import Deduction, Points
from tournaments.domain.events import DrawnTable, Seating, SlotRequest, StageLayout
from tournaments.domain.regulations import MOST_ROUNDS, Regulations, Stage, check_range
from tournaments.domain.state import Round, TournamentState
from tournaments.formats.bracket import StageBracket

# Ranks some entries among themselves by the regulations' criteria: each one's place.
Ranker = Callable[[Iterable[int]], dict[int, int]]


class DrawPlan(NamedTuple):
    """All that decides a draw."""

    lots: list[SlotRequest]
    layout: StageLayout = StageLayout()
    # Those with nobody to play: in a knockout, or alone in their group.
    byes: Sequence[int] = ()
    uses_results: bool = False


class DrawOrder(NamedTuple):
    """What orders the players for a draw."""

    seed: str
    # With `needs_results`, this stage's standings so far, best first.
    standings: Sequence[int] = ()
    # Before the first round: those who are seeded, by hand or by rating, best first.
    seeds: Sequence[int] = ()


class Format(ABC):
    """One stage of one tournament, played in this format."""

    name: ClassVar[Phrase]
    # The fields of `Stage` that the organizer fills in.
    boxes: ClassVar[tuple[str, ...]] = ("rounds", "players", "carry")
    # What it ranks by before the regulations' criteria. See `figures`.
    criteria: ClassVar[dict[str, Phrase]] = {}
    # The same in a sentence, for whoever wonders why more points rank lower.
    ranking_rule: ClassVar[Phrase | None] = None
    # A round is drawn from the results so far, and so waits for them.
    needs_results = False
    can_be_seeded = False
    # It narrows down to a last table by itself.
    has_own_final = False
    # What a disqualification costs in the round for which it is given.
    disqualification = Deduction()

    def __init__(self, state: TournamentState, number: int) -> None:
        self.state, self.number = state, number
        self.stage = state.regulations.stages[number]
        self.rounds = state.rounds_in(number)

    # Regulations

    @classmethod
    def cut_size(cls, rules: Regulations, given: Stage, field: int) -> tuple[int | None, int]:
        """How many of `field` players its cut takes, and the most that it could."""
        return given.players or None, field

    @classmethod
    def settings(cls, rules: Regulations, given: Stage, field: int) -> dict[str, int | None]:
        """Its own fields of `Stage`, checked for at most `field` players."""
        check_range(phrase("Rounds in the stage"), given.rounds, 1, MOST_ROUNDS)
        return {"rounds": given.rounds}

    @classmethod
    def describe(cls, stage: Stage) -> list[Phrase]:
        return [phrase("rounds: %(count)s", count=stage.rounds)]

    @classmethod
    def rounds_for(cls, rules: Regulations, number: int, players: int) -> int:
        """How many rounds stage `number` would take, before anybody is entered."""
        return rules.stages[number].rounds

    def check_amendment(self, new: Regulations) -> None:
        """For the stage under way: only its rounds still to play may change, and their seconds."""
        earlier_stay = new.stages[: self.number] == self.state.regulations.stages[: self.number]
        if earlier_stay and any(
            stage == replace(self.stage, rounds=stage.rounds, seconds=stage.seconds)
            and stage.rounds >= min(len(self.rounds), self.stage.rounds)
            for stage in new.stages[self.number : self.number + 1]
        ):
            return
        cause = phrase(
            "Stages that have begun can't change, except for the rounds still to play in this one."
        )
        if earlier_stay and not self.rounds:
            cause = phrase("Take back the cut before changing its stage.")
        raise Refused("under_way", cause)

    def rounds_planned(self) -> int:
        return self.stage.rounds

    def rounds_left(self) -> int:
        return self.rounds_planned() - len(self.rounds)

    def takes_late_entries(self) -> bool:
        return not self.stage.players

    # Drawing

    @abstractmethod
    def plan(self, order: DrawOrder) -> DrawPlan:
        """What to ask the draw for the next round, or rounds."""

    def takes_seeds(self) -> bool:
        return self.can_be_seeded and not self.state.rounds

    def draws_by_rating(self) -> bool:
        return self.takes_seeds() and self.state.regulations.seeded

    def history(self, number: int) -> list[Round]:
        """The rounds whose meetings round `number` tries to avoid."""
        return [each for each in self.rounds if each.number < number]

    def fits(self, layout: StageLayout) -> bool:
        """Whether a draft that was drawn ahead with this layout suits the stage as it is now."""
        return not layout.groups

    def to_seat(self, draft: Round) -> list[int]:
        """Who must have a seat or a bye in the draft."""
        return self.state.active

    def slot_of(self, draft: Round, table: Sequence[int]) -> int:
        """The `slot` of a table that is seated by hand, or a refusal."""
        return 1

    def check_by_hand(self, draft: Round, seating: Seating) -> None:
        """Refuse a seating made by hand that the format does not allow."""
        return

    def may_exchange(self, played: Round, one: int, other: int) -> bool:
        """Whether two players at different tables could have had each other's seats."""
        return True

    def slots_for(self, played: Round, entry: int) -> set[int]:
        """The slots at whose tables somebody who missed the draw may sit down."""
        return {1, *(table.slot for table in played.seating.tables)}

    # Ranking and cutting

    def figures(self, rounds: Sequence[Round], rank: Ranker) -> Callable[[int], list[Points]]:
        """An entry's value for each of `criteria` after these rounds. Higher is better."""
        return lambda entry: []

    def cut_order(self, entries: Sequence[int]) -> list[int]:
        """The order in which these go on to the next stage. They are given best first."""
        return list(entries)

    def due_in(self, draft: Round) -> list[int]:
        """Who has earned a place in the draft by earlier results, if it must be earned."""
        return []

    def due_by_round(self) -> Iterable[tuple[Round, list[int]]]:
        """The same for each published round, as the results stand now."""
        return ()

    def has_places_at_stake(self) -> bool:
        """Whether the last round's results earn places in a later round."""
        return False

    # Showing

    def players_in_draw(self) -> int | None:
        return len(self.state.active)

    def group_of(self, table: DrawnTable) -> int | None:
        return None

    def group_places(self, rounds: Sequence[Round], rank: Ranker) -> dict[int, tuple[int, int]]:
        """Each entry's group, and place in it."""
        return {}

    def bracket(self) -> StageBracket | None:
        return None
