"""What the club's last tables suggest for its next one."""

from collections import Counter
from collections.abc import Sequence
from datetime import timedelta
from typing import NamedTuple
from uuid import UUID

from django.db.models import OuterRef, QuerySet, Subquery
from django.utils import timezone

from clubs.aliases import aliases_of
from clubs.models import Profile
from clubs.names.pinyin import answers_to, plain
from clubs.queries import members_of
from gameplay.models import Match
from ledger.models import StoredEvent

PLAYERS_OFFERED = 24
_TABLES_REMEMBERED = 100
_AN_EVENING = timedelta(hours=6)


class Offer(NamedTuple):
    seated: list[Profile]
    others: list[Profile]
    # Those who are at an open table now.
    playing: set[UUID]
    has_more: bool


def last_table(club: UUID, game: str | None = None) -> Match | None:
    return (latest_tables(club).filter(game=game) if game else latest_tables(club)).first()


def players_to_offer(club: UUID, seated: Sequence[UUID], query: str) -> Offer:
    """Those who answer to `query`, the regulars first, and those who are playing last."""
    aliases, tables = aliases_of(club), latest_tables(club)[:_TABLES_REMEMBERED]
    played = Counter(aliases[person] for match in tables for person in match.people)
    tonight = timezone.now() - _AN_EVENING
    playing = {
        aliases[person]
        for match in tables
        if match.played_at > tonight and not (match.confirmed or match.has_its_hands)
        for person in match.people
    }
    members = {each.pk: each for each in members_of(club)}
    chosen = [members.pop(aliases[person]) for person in seated if aliases[person] in members]
    wanted = plain(query)
    found = [each for each in members.values() if _answers(each, wanted)]
    found.sort(key=lambda each: (each.pk in playing, -played[each.pk]))
    return Offer(chosen, found[:PLAYERS_OFFERED], playing, len(found) > PLAYERS_OFFERED)


def _answers(member: Profile, query: str) -> bool:
    if query.lstrip("0") == plain(member.number).lstrip("0"):
        return True
    return answers_to(member.person.name, query, member.person.reading)


def latest_tables(club: UUID) -> QuerySet[Match]:
    """The latest played first, and of those with one time the last entered."""
    entered = StoredEvent.objects.filter(stream=OuterRef("stream"), seq=1).values("time")
    tables = Match.objects.filter(club=club, tournament=None).alias(entered=Subquery(entered))
    return tables.order_by("-played_at", "-entered")
