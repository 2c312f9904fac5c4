"""What a game teaches a newcomer: its lessons and its story, as data."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from frame.phrases import Phrase
from gameplay.rules.protocol import Choice, Event


class Find(NamedTuple):
    """The learner points out any one of `cards` in their hand."""

    cards: str
    praise: Phrase
    hint: Phrase


class Question(NamedTuple):
    """Each answer comes with the reply to it, in the order of their buttons."""

    answers: Sequence[tuple[Phrase, Phrase]]
    # The place of the right one.
    right: int


class Play(NamedTuple):
    """The learner makes `move`, out of all the choices that the rules give them."""

    move: Choice
    praise: Phrase
    # Why not another choice; and for any that is not listed, `hint`.
    objections: Sequence[tuple[Choice, Phrase]] = ()
    hint: Phrase | None = None


class LessonStep(NamedTuple):
    text: Phrase
    # None for a step that is only read. After a hand's end, such a step shows the result.
    task: Find | Question | Play | None = None
    # What happens at the table first.
    events: Sequence[Event] = ()
    # Rows of cards to draw under the text.
    chart: Sequence[str] = ()


class Lesson(NamedTuple):
    """One position, played on by its steps. The learner has seat 0, under the default options."""

    title: Phrase
    # The deal, and the moves before the first step.
    opening: Sequence[Event]
    steps: Sequence[LessonStep]
    # True until the line over the hand, with its total and its waits, has been introduced.
    hides_outlook: bool = False


class StorySection(NamedTuple):
    heading: Phrase
    paragraphs: Sequence[Phrase]


class Course(NamedTuple):
    # What each seat is called, from the learner's on in playing order.
    seat_names: Sequence[Phrase]
    # A card in words, for somebody who can't read it yet.
    describe: Callable[[str], Phrase]
    lessons: Sequence[Lesson]
    story: Sequence[StorySection]
