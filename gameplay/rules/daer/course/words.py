"""Words that several lessons use."""

from frame.phrases import Phrase, phrase
from gameplay.rules.card_text import Cards
from gameplay.rules.daer.cards import KIND, RANKS, is_big

SEAT_NAMES = (phrase("You"), phrase("Right seat"), phrase("Left seat"))


def describe(card: str) -> Phrase:
    number = KIND[card] % RANKS + 1
    if is_big(KIND[card]):
        return phrase("big %(number)s", number=number)
    return phrase("small %(number)s", number=number)


def drawn(cards: str) -> Phrase:
    return phrase("%(cards)s", cards=Cards(cards))


def hu(count: int) -> Phrase:
    return phrase("%(hu)s hu", hu=count)


def loose_card(card: str) -> Phrase:
    return phrase(
        "Keep that for now. Discard %(card)s, on the far right: it fits with nothing.",
        card=Cards(card),
    )
