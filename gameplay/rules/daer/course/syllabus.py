"""The lessons, in their order."""

from gameplay.rules.course import Course
from gameplay.rules.daer.course import claiming, holding, winning
from gameplay.rules.daer.course.story import STORY
from gameplay.rules.daer.course.words import SEAT_NAMES, describe

COURSE = Course(
    SEAT_NAMES,
    describe,
    (
        holding.THE_CARDS,
        holding.COLUMNS,
        holding.HU,
        claiming.PENG_AND_ZHAO,
        claiming.CHI_AND_BI,
        claiming.PASSED_CARDS,
        winning.WAITING,
        winning.WINNING,
        winning.THE_SCORE,
    ),
    STORY,
)
