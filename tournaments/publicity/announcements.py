"""Posting and removing announcements. They may name people, so they are rows and not events."""

from collections.abc import Iterator, Sequence
from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from clubs.access.permissions import May
from clubs.hooks import FreeText, texts_in
from clubs.privacy.mentions import Mentions
from frame.phrases import phrase
from frame.refusals import Refused
from frame.text_input import clean_line
from ledger.store import Answer, CommandContext, Ledger, execute
from tournaments.models import Tournament
from tournaments.publicity.models import LONGEST_ANNOUNCEMENT, Announcement
from tournaments.queries import tournament_for

MOST_ANNOUNCEMENTS = 100


def announcements_of(tournament: UUID) -> list[Announcement]:
    """The newest first. It does not ask who is reading."""
    return list(Announcement.objects.filter(tournament=tournament).order_by("-posted", "id"))


def post_announcement(ctx: CommandContext, stream: UUID, text: str) -> Answer:
    tournament_for(ctx.actor, stream, May.ORGANIZE)

    def decide(ledger: Ledger) -> Answer:
        return {"id": add_announcement(stream, text)}

    return execute(ctx, stream, ("announce", text), decide)


def add_announcement(stream: UUID, text: str) -> UUID:
    """For a command that has checked its actor, and holds the tournament's lock."""
    line = clean_line(text, LONGEST_ANNOUNCEMENT)
    if Announcement.objects.filter(tournament=stream).count() >= MOST_ANNOUNCEMENTS:
        cause = phrase(
            "A tournament takes at most %(limit)s announcements. Remove an old one first.",
            limit=MOST_ANNOUNCEMENTS,
        )
        raise Refused("too_many_announcements", cause)
    return Announcement.objects.create(tournament=stream, text=line).id


def remove_announcement(ctx: CommandContext, stream: UUID, announcement: UUID) -> Answer:
    tournament_for(ctx.actor, stream, May.ORGANIZE)

    def decide(ledger: Ledger) -> None:
        get_object_or_404(Announcement, tournament=stream, id=announcement).delete()

    return execute(ctx, stream, ("remove_announcement", announcement), decide)


def texts_of_announcements(club: UUID) -> Iterator[FreeText]:
    return texts_in(_in_club(club), "text", phrase("An announcement"))


def export_announcements(club: UUID, people: Sequence[UUID]) -> list[dict[str, Any]]:
    """Those that name them."""
    mentions = Mentions(club, people[0])
    return [
        {"tournament": each.tournament, "text": each.text}
        for each in _in_club(club).order_by("posted", "id")
        if mentions.scrub(each.text) != each.text
    ]


def _in_club(club: UUID) -> QuerySet[Announcement]:
    held = Tournament.objects.filter(club=club).values("stream")
    return Announcement.objects.filter(tournament__in=held)
