"""The 21 faces of two dice, each written as its two numbers with the lower first."""

import re
import unicodedata
from collections.abc import Sequence

from frame.phrases import Who, phrase, quoted
from frame.refusals import Refused
from gameplay.rules.card_text import Cards
from gameplay.rules.protocol import UNSEEN

PIPS = {f"{low}{high}": low + high for low in range(1, 7) for high in range(low, 7)}

_SPELLED = {UNSEEN: UNSEEN} | {typed: face for face in PIPS for typed in (face, face[::-1])}
# Most moves, and whole hands of some games, are one or two faces.
_SHORT = _SPELLED | {f"{a} {b}": f"{_SPELLED[a]} {_SPELLED[b]}" for a in _SPELLED for b in _SPELLED}
_SEPARATORS = re.compile(r"[\s,、\u200b\ufeff]+")


def spell(typed: str) -> str:
    if typed in _SHORT:
        return _SHORT[typed]
    try:
        return " ".join([_SPELLED[word] for word in typed.split()])
    except KeyError:
        words = _SEPARATORS.sub(" ", unicodedata.normalize("NFKC", typed)).split()
    for word in words:
        if word not in _SPELLED:
            cause = phrase(
                "“%(text)s” is not a tile or card. Write each as its two numbers from 1 to 6, "
                "with spaces between them: 66 12.",
                text=quoted(word),
            )
            raise Refused("unknown_card", cause)
    return " ".join([_SPELLED[word] for word in words])


def not_held(seat: int, faces: Sequence[str]) -> Refused:
    cause = phrase(
        "%(seat)s does not hold %(cards)s.", seat=Who(seat), cards=Cards(" ".join(faces))
    )
    return Refused("not_held", cause)


def check_dealt(seat: int, faces: Sequence[str], due: int) -> None:
    if len(faces) != due:
        cause = phrase(
            "%(seat)s is dealt %(due)s cards, not %(given)s.",
            seat=Who(seat),
            due=due,
            given=len(faces),
        )
        raise Refused("wrong_count", cause)


def check_revealed(seat: int, faces: Sequence[str], due: int) -> None:
    if len(faces) != due:
        cause = phrase(
            "%(seat)s still holds %(due)s, but the reveal gives %(given)s. "
            "Leave out what is already on the table.",
            seat=Who(seat),
            due=due,
            given=len(faces),
        )
        raise Refused("wrong_count", cause)


def wrong_face_down(seat: int, due: int, given: int) -> Refused:
    cause = phrase(
        "%(seat)s put %(due)s face down unseen, but the reveal names %(given)s.",
        seat=Who(seat),
        due=due,
        given=given,
    )
    return Refused("wrong_count", cause)


def named_otherwise(earlier: str, now: str) -> Refused:
    cause = phrase(
        "The reveal contradicts the record: it names %(now)s where %(earlier)s went down.",
        now=Cards(now),
        earlier=Cards(earlier),
    )
    return Refused("contradiction", cause)
