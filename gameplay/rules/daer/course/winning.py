"""The lessons on the end of a hand: waiting, winning and the score."""

from frame.phrases import Phrase, phrase
from gameplay.rules.card_text import Cards
from gameplay.rules.course import Lesson, LessonStep, Play, Question
from gameplay.rules.daer.course import positions
from gameplay.rules.daer.course.positions import LEFT, RIGHT, WIN, YOU, discard, draw, lay


def _tier(number: int) -> Phrase:
    return phrase("Tier %(tier)s", tier=number)


def _value(number: int) -> Phrase:
    return phrase("%(value)s points", value=number)


WAITING = Lesson(
    phrase("Waiting 落轿"),
    positions.AFTER_THE_BI,
    [
        LessonStep(
            phrase(
                "Back to the hand with the bi. You have five columns: three laid, and two "
                "kans. Here comes a %(card)s for a sixth.",
                card=Cards("十"),
            ),
            Play(
                lay("peng", "十"),
                phrase("Six columns are done. Only the seventh is left to make."),
            ),
            events=[draw(RIGHT, "十")],
        ),
        LessonStep(
            phrase(
                "Now choose your own discard. Keep the two cards that one more would make a column."
            ),
            Play(
                discard(YOU, "九"),
                phrase(
                    "You are one card from winning: that is waiting, 落轿. The line above your "
                    "cards shows what for: %(waits)s.",
                    waits=Cards("三"),
                ),
                hint=phrase("Then no card could finish your column. Which two are in a row?"),
            ),
        ),
    ],
)

WINNING = Lesson(
    phrase("Winning"),
    positions.WAITING,
    [
        LessonStep(
            phrase(
                "You can win on a card that anybody draws or discards. The player on your "
                "left draws %(card)s. Is it yours?",
                card=Cards("叁"),
            ),
            Question(
                [
                    (
                        phrase("It wins"),
                        phrase(
                            "Look closely: this 3 is big, and your %(cards)s are small.",
                            cards=Cards("一二"),
                        ),
                    ),
                    (
                        phrase("It doesn’t"),
                        phrase(
                            "Yes: that 3 is big, and you need %(waits)s. Should the stock run out "
                            "first, nobody wins the hand.",
                            waits=Cards("三"),
                        ),
                    ),
                ],
                right=1,
            ),
            events=[draw(RIGHT, "肆"), draw(LEFT, "叁")],
        ),
        LessonStep(
            phrase(
                "You draw %(waits)s yourself! That makes seven columns, with well over the "
                "%(least)s hu that a win needs.",
                waits=Cards("三"),
                least=10,
            ),
            Play(
                WIN,
                phrase(
                    "You have won! One more thing: in a hand with a long or a zhao, one of the "
                    "seven columns is just a pair."
                ),
                [
                    (
                        None,
                        phrase(
                            "Let a win go, and you can’t win until you have claimed another card."
                        ),
                    )
                ],
            ),
            events=[draw(YOU, "三")],
        ),
    ],
)

_TIER_HINT = phrase("Look again at where %(hu)s falls: it is between 31 and 40.", hu=33)

THE_SCORE = Lesson(
    phrase("The score"),
    positions.WON,
    [
        LessonStep(
            phrase(
                "With its last column, your win has %(hu)s hu. 10–20 hu is tier 1, 21–30 tier "
                "2, 31–40 tier 3, and so on up to 5. Which is yours?",
                hu=33,
            ),
            Question(
                [
                    (_tier(2), _TIER_HINT),
                    (_tier(3), phrase("Yes, tier %(tier)s. More hu make a higher tier.", tier=3)),
                    (_tier(4), _TIER_HINT),
                ],
                right=1,
            ),
        ),
        LessonStep(
            phrase(
                "A win is worth its tier plus one. Drawing the winning card yourself, 自摸, "
                "doubles that. What is your tier %(tier)s worth?",
                tier=3,
            ),
            Question(
                [
                    (
                        _value(4),
                        phrase(
                            "That is the tier plus one. You drew the card yourself, so double it."
                        ),
                    ),
                    (_value(6), phrase("Nearly: add one to the tier first, and then double.")),
                    (
                        _value(8),
                        phrase(
                            "Yes, %(value)s. Ten or more red cards would double it again, and "
                            "none at all would make it four times as much.",
                            value=8,
                        ),
                    ),
                ],
                right=2,
            ),
        ),
        LessonStep(
            phrase(
                "Both others lose %(value)s points, so you gain %(points)s. The table works "
                "this out after every hand. You are ready to play!",
                value=8,
                points=16,
            ),
        ),
    ],
)
