"""The second person: whoever entered or corrected any of a result may not confirm it."""

from collections.abc import Iterable
from uuid import UUID

from frame.phrases import phrase
from frame.refusals import Refused
from gameplay import events
from gameplay.matches.competition import competition_of
from gameplay.models import Match
from ledger.models import StoredEvent
from ledger.store import SYSTEM

_ENTRIES = (
    events.HandBegun,
    events.MoveMade,
    events.MoveUndone,
    events.HandVoided,
    events.HandReplaced,
    events.VerdictAdopted,
    events.SeatsMended,
)


def entered_by(actor: str, matches: Iterable[UUID]) -> set[UUID]:
    """Those of the matches in whose result the actor had a hand."""
    if actor == SYSTEM:
        return set()
    own = StoredEvent.objects.filter(
        stream__in=matches, actor=actor, type__in=[e.type for e in _ENTRIES]
    )
    return set(own.values_list("stream", flat=True).distinct())


def needs_another(actor: str, match: Match) -> bool:
    return competition_of(match).second_person and bool(entered_by(actor, [match.stream]))


def require_second_person(actor: str, match: Match) -> None:
    if needs_another(actor, match):
        cause = phrase("You entered or corrected this result, so another referee must confirm it.")
        raise Refused("second_person", cause)
