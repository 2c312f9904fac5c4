"""What matches hold about a person: for exporting, erasing and merging members."""

from collections.abc import Sequence
from typing import Any
from uuid import UUID

from django.db.models import Q, QuerySet
from django.utils import timezone

from frame.phrases import phrase
from frame.refusals import Refused
from gameplay.matches.time_of_play import time_of_play, times_of_play
from gameplay.models import Hand, Match


def matches_of(club: UUID, people: Sequence[UUID]) -> QuerySet[Match]:
    seated = Q(*(Q(seats__icontains=str(person)) for person in people), _connector=Q.OR)
    return Match.objects.filter(seated, club=club).order_by("played_at", "stream")


def export_matches(club: UUID, people: Sequence[UUID]) -> list[dict[str, Any]]:
    """Their own points and fouls. A hand in progress is left out, as it is for any player."""
    matches = matches_of(club, people)
    times = times_of_play(list(matches))
    hands: dict[UUID, list[Hand]] = {}
    ended = Hand.objects.filter(stream__in=matches.values("stream")).exclude(outcome="unfinished")
    for hand in ended.order_by("first_seq"):
        hands.setdefault(hand.stream, []).append(hand)
    return [
        {
            "match": match.stream,
            "played": timezone.localtime(times[match.stream]).replace(microsecond=0),
            "game": match.game,
            "tournament": match.tournament,
            "round": match.round,
            "table": match.table,
            "seat": seat,
            "points": match.totals[seat],
            "confirmed": match.confirmed,
            "hands": [_own_part(hand, seat) for hand in hands.get(match.stream, ())],
        }
        for match in matches
        for seat, person in enumerate(match.people)
        if person in people
    ]


def refuse_table_mates(club: UUID, kept: Sequence[UUID], duplicate: Sequence[UUID]) -> None:
    if shared := (matches_of(club, kept) & matches_of(club, duplicate)).first():
        cause = phrase(
            "These two sat at one table on %(day)s, so they are two people.",
            day=timezone.localdate(time_of_play(shared)),
        )
        raise Refused("table_mates", cause)


def _own_part(hand: Hand, seat: int) -> dict[str, Any]:
    return {
        "points": hand.deltas[seat] if hand.deltas else 0,
        "won": hand.winner == seat,
        "fouls": [foul["code"] for foul in hand.fouls if foul["seat"] == seat],
    }
