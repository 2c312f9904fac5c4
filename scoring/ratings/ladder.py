"""The ladder of grades 段位: a name for each band of ratings."""

from collections.abc import Sequence
from typing import NamedTuple

from frame.phrases import Phrase, Translate, phrase
from frame.refusals import Refused
from frame.text_input import clean_line
from scoring.ratings.method import Skill

MOST_GRADES = 50
LONGEST_GRADE = 20
HIGHEST_STEP = 9999

_USUAL = {
    1800: phrase("9 dan"),
    1750: phrase("8 dan"),
    1700: phrase("7 dan"),
    1650: phrase("6 dan"),
    1600: phrase("5 dan"),
    1550: phrase("4 dan"),
    1500: phrase("3 dan"),
    1450: phrase("2 dan"),
    1400: phrase("1 dan"),
}


class Grade(NamedTuple):
    name: str
    least: int


def usual_ladder(translate: Translate) -> list[Grade]:
    return [Grade(name.say(translate), least) for least, name in _USUAL.items()]


def ladder_from(given: Sequence[Grade]) -> list[Grade]:
    """Checked, and highest first."""
    if len(given) > MOST_GRADES:
        raise _bad(phrase("A ladder has at most %(limit)s grades.", limit=MOST_GRADES))
    grades = [Grade(clean_line(name, LONGEST_GRADE), least) for name, least in given]
    for at, (name, least) in enumerate(grades):
        if not 0 <= least <= HIGHEST_STEP:
            raise _bad(
                phrase(
                    "“%(what)s” must be %(low)s to %(high)s.", what=name, low=0, high=HIGHEST_STEP
                )
            )
        if any(name == other.name or least == other.least for other in grades[:at]):
            raise _bad(phrase("“%(name)s” has the name or the rating of another grade.", name=name))
    return sorted(grades, key=lambda grade: -grade.least)


def grade_of(ladder: Sequence[Grade], skill: Skill) -> str:
    """Empty below the lowest grade, and while the rating is provisional."""
    reached = (grade.name for grade in ladder if skill.rating >= grade.least)
    return "" if skill.provisional else next(reached, "")


def _bad(cause: Phrase) -> Refused:
    return Refused("bad_ladder", cause)
