"""Changing what the documents say. Words stay out of the ledger, so none of this is an event."""

from collections.abc import Mapping, Sequence
from typing import Any
from uuid import UUID

from msgspec import to_builtins
from msgspec.structs import replace

from clubs.access.permissions import May
from clubs.hooks import Erasure
from frame.phrases import phrase
from frame.refusals import Refused
from frame.text_input import clean_line
from tournaments.models import Tournament
from tournaments.paperwork.models import Particulars
from tournaments.paperwork.prizes import LONGEST_PRIZE, Prize, check_prize
from tournaments.queries import tournament_for

# The most characters in each text. Those that go on a certificate must leave it one page.
TEXTS = {"organizers": 200, "place": 100, "referees": 5000, "schedule": 5000, "notices": 10_000}
MOST_ORGANIZERS = 8


def set_particulars(actor: str, tournament: UUID, given: Mapping[str, Any]) -> None:
    """Whatever is left out is cleared."""
    tournament_for(actor, tournament, May.ORGANIZE)
    first, last = given.get("first_day"), given.get("last_day")
    if last and (not first or last < first):
        raise Refused("bad_days", phrase("The last day needs a first day that is not after it."))
    texts = {name: _lines(given.get(name, ""), longest) for name, longest in TEXTS.items()}
    if len(texts["organizers"].splitlines()) > MOST_ORGANIZERS:
        cause = phrase("Give the organizers in at most %(limit)s lines.", limit=MOST_ORGANIZERS)
        raise Refused("too_long", cause)
    fields = {**texts, "first_day": first, "last_day": None if last == first else last}
    Particulars.objects.update_or_create(tournament=tournament, defaults=fields)


def set_prizes(actor: str, tournament: UUID, prizes: Sequence[Prize]) -> None:
    tournament_for(actor, tournament, May.ORGANIZE)
    named = [replace(prize, name=clean_line(prize.name, LONGEST_PRIZE)) for prize in prizes]
    for prize in named:
        check_prize(prize)
    fields = {"prizes": to_builtins(named)}
    Particulars.objects.update_or_create(tournament=tournament, defaults=fields)


def erase_from_particulars(erasure: Erasure) -> None:
    """A member may be named as a referee or a contact, or have a prize named after them."""
    tournaments = Tournament.objects.filter(club=erasure.club).values("stream")
    for row in Particulars.objects.filter(tournament__in=tournaments):
        for name in TEXTS:
            setattr(row, name, erasure.scrub(getattr(row, name)))
        for prize in row.prizes or ():
            prize["name"] = erasure.scrub(prize["name"])
        row.save()


def _lines(text: str, longest: int) -> str:
    return "\n".join(clean_line(line, longest) for line in text.splitlines() if line.strip())
