"""Every frame of one hand, from every viewpoint, so that the page steps without the server.

A frame says which piece of HTML fills each slot of the page. Most of the table stays as it was
from one move to the next, so frames share their pieces.
"""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from gameplay.catalogue.table_drawing import (
    Score,
    Seating,
    draw_middle,
    draw_outlook,
    draw_piece,
    draw_seat,
    short_names,
)
from gameplay.models import FoulKey, foul_key
from gameplay.move_notes.showing import ShownNotes
from gameplay.replay.stepping import Step, step_through
from gameplay.rules.events import event_type, tell
from gameplay.rules.protocol import UNSEEN, Event, Game, Hand, Rules, TableView
from gameplay.rules.replay import replay_events
from gameplay.rules.verdicts import Verdict

# Any other viewpoint is a seat, counted from 1.
ALL_OPEN = 0

Frame = dict[str, int]
# A foul as its match stores it, penalised or dismissed or neither. A file's fouls have none.
Ruling = Mapping[str, Any]


class HandToShow(NamedTuple):
    """All that a hand's frames are made from."""

    rules: Rules
    names: Sequence[str]
    moves: Sequence[Event]
    # Each seat's total before this hand, and in the whole match.
    before: Sequence[int]
    totals: Sequence[int]
    rulings: Sequence[Ruling] = ()
    notes: ShownNotes = {}
    # True where its points are a whole match's.
    is_totals: bool = False
    # True where it is shown without its match, and so with no running score.
    is_alone: bool = False


class Frames:
    def __init__(self, shown: HandToShow) -> None:
        self.pieces: list[str] = [""]
        # By viewpoint, then by move.
        self.frames: list[list[Frame]] = [[] for _ in range(shown.rules.seats + 1)]
        self.steps: list[Step] = []
        # The move that gave the hand the result that stands.
        self.ending: int | None = None
        # None for a hand that is known only by its points.
        self.seating: Seating | None = None
        self._shown, self._game = shown, shown.rules.game
        self._rulings = {foul_key(ruling): ruling for ruling in shown.rulings}
        self._numbers: dict[str, int] = {"": 0}
        self._final = replay_events(shown.rules, shown.moves).hands[-1].verdict()
        for step, hand in step_through(shown.rules, shown.moves):
            self._add_frames(step, hand)

    @property
    def has_remarks(self) -> bool:
        return any(frame["fouls"] or frame["comment"] for frame in self.frames[ALL_OPEN])

    @property
    def size(self) -> int:
        """Roughly, in bytes."""
        return 2 * sum(map(len, self.pieces)) + 500 * len(self.frames) * len(self.steps)

    def slots(self, viewpoint: int, move: int) -> dict[str, str]:
        frame = self.frames[viewpoint][move - 1]
        return {slot: self.pieces[piece] for slot, piece in frame.items()}

    def _add_frames(self, step: Step, hand: Hand) -> None:
        game, names, actor = self._game, self._shown.names, step.event.get("seat")
        opened, closed = hand.view(range(len(names))), hand.view(())
        verdict = hand.verdict() if hand.over else None
        # A result that a later penalty or correction replaces is shown nowhere.
        is_replaced = False
        if verdict and _result(verdict) != _result(self._final):
            is_replaced, verdict = verdict.outcome != "pending", None
        self.steps.append(step)
        self.seating = Seating.of(opened) if opened.seats else None
        self.ending = (self.ending or step.number) if verdict else None
        deltas = verdict.deltas if verdict else [0] * len(names)
        scores = [
            Score(b + delta, delta) for b, delta in zip(self._shown.before, deltas, strict=True)
        ]
        shared = self._shared(step, scores, verdict, is_replaced)
        on_table = [None if self._shown.is_alone else score for score in scores]
        # Each of these as it looks to everybody, and then to whoever may see the cards.
        tables = (closed, opened)
        seats = [
            [
                draw_seat(game, view, names[n], n == actor, on_table[n])
                for n, view in enumerate(t.seats)
            ]
            for t in tables
        ]
        middle = [draw_middle(game, table, names, verdict) for table in tables]
        told = [self._told(step, e) for e in (_as_others_saw(game, step.event, closed), step.event)]
        for viewpoint, frames in enumerate(self.frames):
            near = None if viewpoint == ALL_OPEN else viewpoint - 1
            sees = [near in (None, seat) for seat in range(len(opened.seats))]
            seen = [tables[is_open].seats[seat] for seat, is_open in enumerate(sees)]
            order = Seating.of(opened, near).seats if opened.seats else ()
            pieces = {
                **{f"place{place}": seats[sees[seat]][seat] for place, seat in enumerate(order)},
                **shared,
                "middle": middle[near is None],
                "status": self._piece("status", status=tables[near is None].status),
                "told": told[near in (None, actor)],
                "outlook": draw_outlook(game, closed._replace(seats=seen), names),
            }
            frames.append({slot: self._number_of(piece) for slot, piece in pieces.items()})

    def _shared(
        self, step: Step, scores: Sequence[Score], verdict: Verdict | None, is_replaced: bool
    ) -> dict[str, str]:
        """The slots that are the same from every viewpoint."""
        shown = self._shown
        fouls = [(foul, self._rulings.get(FoulKey(*foul))) for foul in step.fouls]
        notes = shown.notes.get(step.number)
        has_verdict = (verdict or is_replaced) and not shown.is_totals
        return {
            "fouls": self._piece("fouls", fouls=fouls) if fouls else "",
            "comment": self._piece("comment", notes=notes) if notes else "",
            "verdict": self._piece("verdict", verdict=verdict) if has_verdict else "",
            "scores": self._piece(
                "scores",
                rows=list(zip(shown.names, scores, shown.totals, strict=True)),
                is_scored=verdict is not None,
                is_totals=shown.is_totals,
                is_alone=shown.is_alone and not shown.is_totals,
            ),
        }

    def _told(self, step: Step, event: Event) -> str:
        return draw_piece(
            "replay/pieces/told.html",
            self._game,
            names=short_names(self._shown.names),
            move=step.number,
            told=tell(self._game, event),
            fouls=step.fouls,
            has_note=step.number in self._shown.notes,
        )

    def _piece(self, template: str, **shown: Any) -> str:
        names = self._shown.names
        return draw_piece(f"replay/pieces/{template}.html", self._game, names=names, **shown)

    def _number_of(self, piece: str) -> int:
        if piece not in self._numbers:
            self._numbers[piece] = len(self.pieces)
            self.pieces.append(piece)
        return self._numbers[piece]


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
