"""A collection's hand as it is read: its noted positions, and its result."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple
from uuid import UUID

from gameplay.catalogue.table_drawing import draw_table
from gameplay.hand_collections.queries import Chapter
from gameplay.move_notes.showing import ShownNote
from gameplay.replay.stepping import Step, step_through
from gameplay.rules.protocol import Game
from gameplay.rules.replay import replay_events
from gameplay.rules.verdicts import Verdict

# Of one hand. Its further notes are given with their moves alone.
MOST_TABLES = 12


class Position(NamedTuple):
    step: Step
    # Empty where none is drawn.
    table: str
    notes: Sequence[ShownNote]


class DrawnChapter(NamedTuple):
    chapter: Chapter
    game: Game
    positions: list[Position]
    verdict: Verdict


def draw_chapter(chapter: Chapter, shown: Mapping[UUID, ShownNote]) -> DrawnChapter:
    """A hand with no notes is shown by its last position."""
    rules, moves = chapter.hand.match.rules, chapter.hand.recorded.moves
    noted = chapter.notes.by_move or {len(moves): []}
    verdict = replay_events(rules, moves).hands[-1].verdict()
    positions: list[Position] = []
    for step, hand in step_through(rules, moves):
        if step.number not in noted:
            continue
        view, table = hand.view(range(rules.seats)), ""
        if view.seats and len(positions) < MOST_TABLES:
            result = verdict if step.number == len(moves) else None
            acting = step.event.get("seat")
            table = draw_table(rules.game, view, chapter.names, acting=acting, verdict=result)
        if table or noted[step.number]:
            positions.append(Position(step, table, [shown[note.id] for note in noted[step.number]]))
    return DrawnChapter(chapter, rules.game, positions, verdict)
