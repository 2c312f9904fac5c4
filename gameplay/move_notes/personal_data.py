"""What notes hold about a person, as their author and as somebody whom they name."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any
from uuid import UUID

from django.db.models import Q, QuerySet
from django.utils import timezone

from clubs.hooks import Erasure, FreeText, texts_in
from clubs.models import Profile
from clubs.privacy.mentions import Mentions
from frame.phrases import phrase
from gameplay.models import Hand, Match, MoveNote


def texts_of_notes(club: UUID) -> Iterator[FreeText]:
    notes = MoveNote.objects.filter(club=club)
    matches = Match.objects.filter(stream__in=notes.values("match")).only("seats")
    players = {match.stream: match.people for match in matches}
    for match in notes.order_by("match").values_list("match", flat=True).distinct():
        for text in texts_in(notes.filter(match=match), "text", phrase("A note on a move")):
            yield replace(text, players=players.get(match, ()))


def erase_notes(erasure: Erasure) -> None:
    """Those of an account that was closed have gone with it."""
    _written_by(erasure.club, erasure.people).delete()


def export_notes(club: UUID, people: Sequence[UUID]) -> dict[str, Any]:
    """A hand in progress is left out, as it is for any player."""
    ended = Hand.objects.exclude(outcome="unfinished").values("id")
    own, mentions = _written_by(club, people), Mentions(club, people[0])
    others = MoveNote.objects.filter(club=club, hand__in=ended).exclude(id__in=own)
    return {
        "written": [_as_data(note) for note in own.order_by("written")],
        "naming_them": [
            _as_data(note)
            for note in others.order_by("written")
            if mentions.scrub(note.text) != note.text
        ],
    }


def _written_by(club: UUID, people: Sequence[UUID]) -> QuerySet[MoveNote]:
    """Staff may have written before their account was linked to them as a member."""
    accounts = Profile.objects.filter(person__in=people).values("account")
    as_staff = Q(person=None, author__in=accounts)
    return MoveNote.objects.filter(Q(person__in=people) | as_staff, club=club)


def _as_data(note: MoveNote) -> dict[str, Any]:
    return {
        "match": note.match,
        "hand": note.hand,
        "move": note.move,
        "text": note.text,
        "written": timezone.localtime(note.written).replace(microsecond=0),
        "published": note.published,
    }
