"""Every frame of one hand, from every viewpoint, so that the page steps without the server.

A frame says which piece of HTML fills each slot of the page. Most of the table stays as it was
from gameplay.rules.replay import replay_events
from one move to the next, so frames share their pieces.
"""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from django.template.loader import get_template

from gameplay.models import FoulKey, foul_key
from gameplay.replay.narration import told_with_cards
from gameplay.replay.stepping import Step, step_through
from gameplay.rules.events import event_type
from gameplay.rules.protocol import UNSEEN, Event, Game, Hand, Rules, SeatView, TableView
from gameplay.rules.replay import replay_events
from gameplay.rules.verdicts import Verdict

# Any other viewpoint is a seat, counted from 1.
ALL_OPEN = 0

Frame = dict[str, int]
# A foul as its match stores it, penalised or dismissed or neither. A file's fouls have none.
Ruling = Mapping[str, Any]


class _Sides(NamedTuple):
    """A piece as it looks to whoever may see the cards, and to everybody else."""

    open: int
    closed: int


class Frames:
    def __init__(
        self,
        rules: Rules,
        names: Sequence[str],
        totals: Sequence[int],
        moves: Sequence[Event],
        rulings: Sequence[Ruling] = (),
    ) -> None:
        self.pieces: list[str] = [""]
        # By viewpoint, then by move.
        self.frames: list[list[Frame]] = [[] for _ in range(rules.seats + 1)]
        self.steps: list[Step] = []
        # The move that gave the hand the result that stands.
        self.ending: int | None = None
        self.has_table = False
        self._rules, self._names, self._totals = rules, names, totals
        self._rulings = {foul_key(ruling): ruling for ruling in rulings}
        self._known: dict[str, int] = {}
        self._final = replay_events(rules, moves).hands[-1].verdict()
        for step, hand in step_through(rules, moves):
            self._add_frames(step, hand)

    def slots(self, viewpoint: int, move: int) -> dict[str, str]:
        frame = self.frames[viewpoint][move - 1]
        return {slot: self.pieces[piece] for slot, piece in frame.items()}

    def _add_frames(self, step: Step, hand: Hand) -> None:
        count, actor = self._rules.seats, step.event.get("seat")
        opened, closed = hand.view(range(count)), hand.view(())
        verdict = hand.verdict() if hand.over else None
        # A result that a later penalty or correction replaces is shown nowhere.
        is_replaced = False
        if verdict and _result(verdict) != _result(self._final):
            is_replaced, verdict = verdict.outcome != "pending", None
        self.steps.append(step)
        self.has_table = bool(opened.seats)
        self.ending = (self.ending or step.number) if verdict else None
        seats = [
            _Sides(*(self._seat(seat, view, seat == actor, verdict) for view in views))
            for seat, views in enumerate(zip(opened.seats, closed.seats, strict=True))
        ]
        middle = _Sides(self._middle(opened), self._middle(closed))
        masked = _as_others_saw(self._rules.game, step.event, closed)
        told = _Sides(self._told(step, step.event), self._told(step, masked))
        fouls = [(foul, self._rulings.get(FoulKey(*foul))) for foul in step.fouls]
        notes = {
            "fouls": self._piece("fouls", fouls=fouls) if fouls else 0,
            "verdict": self._piece("verdict", verdict=verdict) if verdict or is_replaced else 0,
        }
        for viewpoint, frames in enumerate(self.frames):
            near = max(viewpoint - 1, 0)
            sees = range(count) if viewpoint == ALL_OPEN else [near]
            places = {
                f"place{(seat - near) % count}": sides.open if seat in sees else sides.closed
                for seat, sides in enumerate(seats)
            }
            frames.append(
                places
                | notes
                | {
                    "middle": middle.open if viewpoint == ALL_OPEN else middle.closed,
                    "told": told.open if actor in sees else told.closed,
                }
            )

    def _seat(self, seat: int, view: SeatView, acting: bool, verdict: Verdict | None) -> int:
        waits: dict[str, tuple[object, list[str]]] = {}
        for wait in view.waiting:
            waits.setdefault(repr(wait.told), (wait.told, []))[1].append(wait.card)
        return self._piece(
            "seat",
            number=seat,
            seat=view._replace(waiting=()),
            waits=list(waits.values()),
            acting=acting,
            total=self._totals[seat],
            delta=verdict.deltas[seat] if verdict else 0,
        )

    def _middle(self, table: TableView) -> int:
        return self._piece("middle", groups=table.middle, status=table.status, chain=table.chain)

    def _told(self, step: Step, event: Event) -> int:
        told = told_with_cards(self._rules.game, event)
        return self._piece("told", move=step.number, told=told, fouls=step.fouls)

    def _piece(self, template: str, **shown: Any) -> int:
        key = repr((template, shown))
        if key not in self._known:
            context = {"game": self._rules.game, "names": self._names, **shown}
            self._known[key] = len(self.pieces)
            self.pieces.append(get_template(f"replay/pieces/{template}.html").render(context))
        return self._known[key]


def _result(verdict: Verdict) -> tuple[object, ...]:
    return verdict.outcome, verdict.winner, tuple(verdict.deltas)


def _as_others_saw(game: Game, event: Event, closed: TableView) -> Event:
    """The move without the cards that it took or put down unseen."""
    if event["type"] == "reveal":
        return event

    def backs(cards: str) -> str:
        return " ".join(UNSEEN * len(game.split(cards)))

    masked = dict(event)
    for key in event_type(game, event["type"]).keys:
        if key.shape in ("covered_card", "covered_cards"):
            masked[key.name] = backs(event[key.name])
        elif key.shape == "groups":
            laid = closed.seats[event["seat"]].laid
            if laid and UNSEEN in laid[-1].cards:
                masked[key.name] = [backs(group) for group in event[key.name]]
    return masked
