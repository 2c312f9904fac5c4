"""Asking about a name that may be somebody who is already known."""

from collections.abc import Sequence

from clubs.names.matching import KnownPerson
from frame.phrases import Phrase, phrase
from frame.refusals import Refused

_MOST_NAMED = 20


def describe(known: KnownPerson) -> Phrase:
    """For staff, since it says who is a member."""
    details = known.kept.details
    name = " ".join(filter(None, (details["name"], details.get("unit"))))
    if not known.is_member:
        return phrase("%(name)s (guest)", name=name)
    if details.get("left"):
        return phrase("%(name)s (former member %(number)s)", name=name, number=details["number"])
    return phrase("%(name)s (member %(number)s)", name=name, number=details["number"])


def refuse_namesakes(known: Sequence[KnownPerson]) -> None:
    if known:
        cause = phrase(
            "These names would be on the list twice: %(names)s. "
            "Take them out, or confirm that they are namesakes.",
            names=[_named(each) for each in dict.fromkeys(known)][:_MOST_NAMED],
        )
        raise Refused("namesakes", cause)


def taken_as_another(name: str, known: Sequence[KnownPerson]) -> list[Phrase]:
    """A preview's line, unless there is nobody whom the name may be."""
    if not known:
        return []
    line = phrase(
        "%(name)s may be the same person as %(others)s. Go on only if they are different people, "
        "or merge them afterwards.",
        name=name,
        others=[*map(describe, known[:_MOST_NAMED])],
    )
    return [line]


def _named(known: KnownPerson) -> Phrase | str:
    return describe(known) if known.is_member else known.details["name"]
