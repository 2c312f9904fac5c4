"""The ladder of grades 段位: a name for each band of ratings."""

from collections.abc import Sequence
from typing import NamedTuple

from frame.phrases import Phrase, Translate, phrase
from frame.refusals import Refused, require_within
from frame.text_input import clean_line
from scoring.ratings.method import Skill

MOST_GRADES = 50
LONGEST_GRADE = 20
HIGHEST_STEP = 9999

# From a rating of 1400 upwards, 50 apart.
_USUAL = [phrase("1 dan"), phrase("2 dan"), phrase("3 dan"), phrase("4 dan"), phrase("5 dan")]
_USUAL += [phrase("6 dan"), phrase("7 dan"), phrase("8 dan"), phrase("9 dan")]


class Grade(NamedTuple):
    name: str
    least: int


def usual_ladder(translate: Translate) -> list[Grade]:
    return [Grade(name.say(translate), 1400 + 50 * at) for at, name in enumerate(_USUAL)][::-1]


def ladder_from(given: Sequence[Grade]) -> list[Grade]:
    """Checked, and highest first."""
    if len(given) > MOST_GRADES:
        raise _bad(phrase("A ladder has at most %(limit)s grades.", limit=MOST_GRADES))
    grades = [Grade(clean_line(name, LONGEST_GRADE), least) for name, least in given]
    for at, (name, least) in enumerate(grades):
        require_within("bad_ladder", name, least, 0, HIGHEST_STEP)
        if any(name == other.name or least == other.least for other in grades[:at]):
            raise _bad(phrase("“%(name)s” has the name or the rating of another grade.", name=name))
    return sorted(grades, key=lambda grade: -grade.least)


def grade_of(ladder: Sequence[Grade], skill: Skill) -> str:
    """Empty below the lowest grade, and while the rating is provisional."""
    reached = (grade.name for grade in ladder if skill.rating >= grade.least)
    return "" if skill.provisional else next(reached, "")


def _bad(cause: Phrase) -> Refused:
    return Refused("bad_ladder", cause)
