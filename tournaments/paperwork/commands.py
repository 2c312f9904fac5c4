"""Changing an event's particulars. Words stay out of the ledger, so only the date is an event."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any
from uuid import UUID

from django.db import transaction
from msgspec import to_builtins
from msgspec.structs import replace

from clubs.access.permissions import May
from clubs.hooks import FreeText, texts_in
from frame.phrases import phrase, quoted
from frame.refusals import Refused
from frame.text_input import clean_line
from ledger import store
from ledger.store import CommandContext
from tournaments.models import Tournament
from tournaments.paperwork.categories import store_categories
from tournaments.paperwork.models import TEXTS, Particulars
from tournaments.paperwork.prizes import LONGEST_PRIZE, MOST_PRIZES, Prize, check_prize
from tournaments.paperwork.timetable import TimetableRow, write_timetable
from tournaments.queries import tournament_for
from tournaments.results.commands import date_event
from tournaments.results.dates import check_day

MOST_ORGANIZERS = 8


def set_particulars(actor: str, tournament: UUID, given: Mapping[str, Any]) -> None:
    """Whatever is left out is cleared."""
    tournament_for(actor, tournament, May.ORGANIZE)
    texts = {name: _lines(given.get(name, ""), longest) for name, longest in TEXTS.items()}
    if len(texts["organizers"].splitlines()) > MOST_ORGANIZERS:
        cause = phrase("Give the organizers in at most %(limit)s lines.", limit=MOST_ORGANIZERS)
        raise Refused("too_long", cause)
    check_day(until := given.get("sign_up_until"))
    fields = {**texts, "sign_up_until": until, "for_paper_only": False}
    with transaction.atomic():
        date_event(CommandContext(actor), tournament, given.get("first_day"), given.get("last_day"))
        Particulars.objects.update_or_create(tournament=tournament, defaults=fields)


def set_timetable(actor: str, tournament: UUID, rows: Iterable[TimetableRow]) -> None:
    """The other particulars stay as they are."""
    tournament_for(actor, tournament, May.ORGANIZE)
    schedule = _lines(write_timetable(rows), TEXTS["schedule"])
    Particulars.objects.update_or_create(tournament=tournament, defaults={"schedule": schedule})


def set_prizes(actor: str, tournament: UUID, prizes: Sequence[Prize]) -> None:
    tournament_for(actor, tournament, May.ORGANIZE)
    if len(prizes) > MOST_PRIZES:
        raise Refused("bad_prize", phrase("Give at most %(limit)s prizes.", limit=MOST_PRIZES))
    named = [_named(prize) for prize in prizes]
    for prize in named:
        check_prize(prize)
    with transaction.atomic():
        store.lock([tournament])
        fields = {"prizes": to_builtins(named)}
        Particulars.objects.update_or_create(tournament=tournament, defaults=fields)
        store_categories(tournament)


def _named(prize: Prize) -> Prize:
    if not prize.name.strip():
        cause = phrase(
            "A prize open to “%(who)s” has no name. Name it, or remove it.", who=prize.told
        )
        raise Refused("bad_prize", cause)
    return replace(prize, name=clean_line(prize.name, LONGEST_PRIZE))


def texts_of_particulars(club: UUID) -> Iterator[FreeText]:
    """A member may be named as a referee or a contact, or have a prize named after them."""
    with_papers = Tournament.objects.filter(
        club=club, stream__in=Particulars.objects.values("tournament")
    )
    for tournament in with_papers.select_related("title").order_by("pk"):
        rows = Particulars.objects.filter(tournament=tournament.stream)
        where = phrase("The papers of “%(title)s”", title=tournament.title.text)
        for row in rows:
            for name in TEXTS:
                yield from texts_in(rows, name, where)
            for at, prize in enumerate(row.prizes or ()):
                save = partial(_rename_prize, row, at)
                yield FreeText(f"prize {row.pk} {at}", where, prize["name"], save)


def _rename_prize(row: Particulars, at: int, name: str) -> None:
    assert row.prizes
    row.prizes[at]["name"] = name
    row.save(update_fields=["prizes"])


def _lines(text: str, longest: int) -> str:
    lines = "\n".join(clean_line(line, longest) for line in text.splitlines() if line.strip())
    if len(lines) > longest:
        cause = phrase(
            "“%(text)s” is longer than %(limit)s characters.", text=quoted(lines), limit=longest
        )
        raise Refused("too_long", cause)
    return lines
