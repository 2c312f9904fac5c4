"""The players' sayings about a discard. Each is given only where the two cards fit it."""

from frame.phrases import Phrase, phrase
from gameplay.rules.daer import cards
from gameplay.rules.daer.bots.candidates import Candidate, is_fresh, went_by


def eats_fresh(good: Candidate, bad: Candidate) -> Phrase | None:
    """吃生吐熟: it has eaten a card that was fresh, and lets go one that has gone by."""
    table, choice = good.table, good.line.choice
    if not table.offers or good.discard is None or bad.discard is None:
        return None
    *earlier, last = table.offers
    eats = last.claim == "chi" or (choice is not None and choice["type"] == "chi")
    was_fresh = all(offer.card != last.card for offer in earlier)
    if eats and was_fresh and went_by(table, good.discard) and is_fresh(table, bad.discard):
        return phrase("eat the fresh and shed the seen")
    return None


def keeps_red(good: Candidate, bad: Candidate) -> Phrase | None:
    if good.discard is None or bad.discard is None:
        return None
    applies = cards.is_red(bad.discard) and not cards.is_red(good.discard)
    return phrase("keep red and shed black") if applies else None


def sheds_small(good: Candidate, bad: Candidate) -> Phrase | None:
    if good.discard is None or bad.discard is None:
        return None
    applies = cards.is_big(bad.discard) and not cards.is_big(good.discard)
    return phrase("small before big") if applies else None
