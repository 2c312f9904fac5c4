"""The lessons on taking cards from the table, and on letting them go."""

from frame.phrases import phrase
from gameplay.rules.card_text import Cards
from gameplay.rules.course import Lesson, LessonStep, Play, Question
from gameplay.rules.daer.course.positions import (
    FIRST_DEAL,
    LEFT,
    RIGHT,
    SECOND_DEAL,
    THIRD_DEAL,
    YOU,
    chi,
    discard,
    draw,
    lay,
)
from gameplay.rules.daer.course.words import loose_card

PENG_AND_ZHAO = Lesson(
    phrase("Peng, zhao"),
    [FIRST_DEAL, lay("long", "捌")],
    [
        LessonStep(
            phrase(
                "You are the dealer, with one card extra, so you begin by discarding. Tap the "
                "loose %(card)s, then the button.",
                card=Cards("八"),
            ),
            Play(
                discard(YOU, "八"),
                phrase(
                    "Now you draw in turn from the stock in the middle. A drawn card never enters "
                    "a hand: it lies face up, to be claimed or left."
                ),
                hint=loose_card("八"),
            ),
        ),
        LessonStep(
            phrase(
                "The player on your right draws %(card)s, and you hold two. Whoever draws or "
                "discards the third, you must take it: peng 碰.",
                card=Cards("十"),
            ),
            Play(
                lay("peng", "十"),
                phrase(
                    "%(column)s goes on the table, for %(column_hu)s hu. A peng is compulsory, so "
                    "in a real hand the table makes it for you.",
                    column=Cards("十十十"),
                    column_hu=6,
                ),
            ),
            events=[draw(RIGHT, "十")],
        ),
        LessonStep(
            phrase(
                "You took a card, so you give one up. Discard the loose %(card)s.", card=Cards("肆")
            ),
            Play(
                discard(YOU, "肆"),
                phrase(
                    "That is the game: claim what fits, discard what doesn’t. The new words above "
                    "your cards come in later lessons."
                ),
                hint=loose_card("肆"),
            ),
        ),
        LessonStep(
            phrase(
                "The player on your left draws %(card)s, and you hold its kan. You must take "
                "the fourth: zhao 招.",
                card=Cards("玖"),
            ),
            Play(
                lay("zhao", "玖"),
                phrase(
                    "%(column)s counts %(column_hu)s hu. You would discard now, but after a "
                    "second set of four you don’t.",
                    column=Cards("玖玖玖玖"),
                    column_hu=12,
                ),
            ),
            events=[draw(RIGHT, "六"), draw(LEFT, "玖")],
        ),
    ],
)

CHI_AND_BI = Lesson(
    phrase("Chi and bi"),
    [SECOND_DEAL, discard(LEFT, "拾")],
    [
        LessonStep(
            phrase(
                "A new hand. A card from your left, or one that you draw, may complete a "
                "column: chi 吃. Take %(card)s in the way that counts hu.",
                card=Cards("拾"),
            ),
            Play(
                chi("拾", "贰柒拾"),
                phrase(
                    "Good: %(column)s counts %(column_hu)s hu. Unlike a peng, a chi is your own "
                    "choice.",
                    column=Cards("贰柒拾"),
                    column_hu=9,
                ),
                [
                    (
                        chi("拾", "十十拾"),
                        phrase(
                            "That is allowed, but %(column)s counts %(column_hu)s hu, and the "
                            "other way more.",
                            column=Cards("十十拾"),
                            column_hu=0,
                        ),
                    ),
                    (None, phrase("You may pass, but this card is too good to miss.")),
                ],
            ),
        ),
        LessonStep(
            phrase("After a chi, too, you discard. Let the loose %(card)s go.", card=Cards("捌")),
            Play(
                discard(YOU, "捌"),
                phrase("Good. The dimmed cards were your kans, which can’t be discarded."),
                hint=loose_card("捌"),
            ),
        ),
        LessonStep(
            phrase(
                "If you hold the card that you chi, your copy must go down too: bi 比. Take "
                "%(card)s so that you lay two columns.",
                card=Cards("五"),
            ),
            Play(
                chi("五", "四五六", "五伍伍"),
                phrase(
                    "Two columns at once; then you discard as usual. If your own %(card)s had "
                    "fitted no column, you could not have made this chi.",
                    card=Cards("五"),
                ),
                [
                    (
                        chi("五", "五五伍"),
                        phrase(
                            "That is allowed, but it breaks up %(column)s. The other way keeps it.",
                            column=Cards("四五六"),
                        ),
                    ),
                    (None, phrase("You may pass, but a chi would finish one more column.")),
                ],
            ),
            events=[draw(RIGHT, "陆"), draw(LEFT, "五")],
        ),
    ],
)

PASSED_CARDS = Lesson(
    phrase("Passed cards"),
    [THIRD_DEAL, discard(LEFT, "七")],
    [
        LessonStep(
            phrase(
                "A new hand, and %(card)s comes from your left. A chi isn’t always wise: this "
                "one would break up %(column)s. Chi, or pass?",
                card=Cards("七"),
                column=Cards("四五六"),
            ),
            Play(
                None,
                phrase(
                    "Yes, pass. But remember it: a card that you could chi, and didn’t, is now a "
                    "passed card 臭张."
                ),
                [
                    (
                        chi("七", "五六七"),
                        phrase(
                            "That trades one column for another, and leaves %(card)s on its own. "
                            "Better to pass.",
                            card=Cards("四"),
                        ),
                    ),
                ],
            ),
        ),
        LessonStep(
            phrase(
                "Now you draw another %(passed)s yourself. May you change your mind, and chi it?",
                passed=Cards("七"),
            ),
            Question(
                [
                    (
                        phrase("I may"),
                        phrase(
                            "It fits, but you have passed it once. See the line above your cards."
                        ),
                    ),
                    (
                        phrase("I may not"),
                        phrase(
                            "Right: not for the rest of this hand. Nor may you chi a card that "
                            "you have discarded. But you may still win on either."
                        ),
                    ),
                ],
                right=1,
            ),
            events=[draw(YOU, "七")],
        ),
    ],
)
