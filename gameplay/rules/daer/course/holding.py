"""The lessons on what a player holds: cards, columns and hu."""

from frame.phrases import phrase
from gameplay.rules.card_text import Cards
from gameplay.rules.course import Find, Lesson, LessonStep, Play, Question
from gameplay.rules.daer.cards import NAMES, RANKS
from gameplay.rules.daer.course.positions import FIRST_DEAL, lay
from gameplay.rules.daer.course.words import drawn, hu

THE_CARDS = Lesson(
    phrase("The cards"),
    [FIRST_DEAL],
    [
        LessonStep(
            phrase(
                "The cards are the numbers 1 to 10, written in two ways: small (top row) and "
                "big. There are four of each, 80 in all."
            ),
            chart=(NAMES[:RANKS], NAMES[RANKS:]),
        ),
        LessonStep(
            phrase(
                "Your cards are below. The corner gives the number: on white for small, on "
                "blue for big. Tap your big 5, then the button."
            ),
            Find(
                "伍",
                phrase(
                    "Yes. %(big)s and %(small)s are both 5, but they are different cards.",
                    big=Cards("伍"),
                    small=Cards("五"),
                ),
                phrase("The big 5 looks like this: %(card)s", card=Cards("伍")),
            ),
        ),
        LessonStep(
            phrase(
                "The 2s, 7s and 10s are red, and carry a dot. The rest are black. Find a card "
                "that is both big and red."
            ),
            Find(
                "贰柒拾",
                phrase(
                    "Yes. %(cards)s are the big red cards, and they count the most.",
                    cards=Cards("贰柒拾"),
                ),
                phrase("Look for one of these: %(cards)s", cards=Cards("贰柒拾")),
            ),
        ),
    ],
    hides_outlook=True,
)

COLUMNS = Lesson(
    phrase("Columns"),
    [FIRST_DEAL],
    [
        LessonStep(
            phrase(
                "To win, you make seven groups, called columns. One kind is three numbers in "
                "a row, all small or all big. Which of these is one?"
            ),
            Question(
                [
                    (
                        drawn("四伍六"),
                        phrase(
                            "Nearly: the numbers are in a row, but the 5 is big and the others "
                            "are small."
                        ),
                    ),
                    (
                        drawn("四五六"),
                        phrase(
                            "Yes. You hold one like it: %(column)s. The table stands each group "
                            "upright for you.",
                            column=Cards("一二三"),
                        ),
                    ),
                    (drawn("四五七"), phrase("These are 4, 5 and 7, so there is a gap.")),
                ],
                right=1,
            ),
        ),
        LessonStep(
            phrase(
                "The red numbers 2, 7 and 10 are a column too, if all small or all big. You "
                "hold one: tap any card in it."
            ),
            Find(
                "贰柒拾",
                phrase("Yes: %(column)s, the best column of unlike cards.", column=Cards("贰柒拾")),
                phrase("Look for three different red cards, standing together."),
            ),
        ),
        LessonStep(
            phrase(
                "Two alike, with the same number written the other way, are a column as well. "
                "Tap any card in yours."
            ),
            Find(
                "五伍",
                phrase("Yes: %(column)s, two small 5s and a big one.", column=Cards("五五伍")),
                phrase("Look for two small 5s and a big 5."),
            ),
        ),
        LessonStep(
            phrase(
                "Three alike that you were dealt are a column called a kan 坎. Tap a card in yours."
            ),
            Find(
                "玖",
                phrase(
                    "Yes: %(column)s. A kan stays in your hand, and may never be split.",
                    column=Cards("玖玖玖"),
                ),
                phrase("Look for exactly three cards with the same character."),
            ),
        ),
    ],
    hides_outlook=True,
)

HU = Lesson(
    phrase("Counting hu"),
    [FIRST_DEAL],
    [
        LessonStep(
            phrase(
                "Some columns count hu 胡: the red figure above each. A win needs at least "
                "%(least)s. Tap a card in your column of %(column_hu)s hu.",
                least=10,
                column_hu=3,
            ),
            Find(
                "一二三",
                phrase(
                    "Yes, %(column)s. Only 1-2-3, 2-7-10 and three or four alike count hu. Big "
                    "counts more than small, and red more than black.",
                    column=Cards("一二三"),
                ),
                phrase("Look above the cards for a red %(column_hu)s.", column_hu=3),
            ),
        ),
        LessonStep(
            phrase(
                "Four alike that you were dealt are a long 垅. It must go face up before play "
                "begins. Lay yours."
            ),
            Play(
                lay("long", "捌"),
                phrase(
                    "There it lies, and its %(column_hu)s hu are still yours. In a real hand the "
                    "table lays it for you.",
                    column=Cards("捌捌捌捌"),
                    column_hu=15,
                ),
            ),
        ),
        LessonStep(
            phrase("Add up your columns, in your hand and on the table. How many hu have you?"),
            Question(
                [
                    (
                        hu(15),
                        phrase("That is the long alone. Add the red figures above your cards."),
                    ),
                    (hu(21), phrase("That is your hand alone. Add the long on the table.")),
                    (
                        hu(36),
                        phrase(
                            "Yes, %(hu)s hu. From the next lesson on, the table shows the total "
                            "just above your cards.",
                            hu=36,
                        ),
                    ),
                ],
                right=2,
            ),
        ),
    ],
    hides_outlook=True,
)
