"""What the club's last tables suggest for its next one."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import NamedTuple
from uuid import UUID

from django.db.models import OuterRef, QuerySet, Subquery
from django.utils import timezone

from clubs.aliases import aliases_of
from clubs.models import Profile
from clubs.names.pinyin import answers_to, plain
from clubs.queries import members_of
from gameplay.matches.regulations import depths_of
from gameplay.models import Match
from gameplay.rules.options import Options, complete_options
from gameplay.rules.protocol import Game
from ledger.models import StoredEvent

USUAL_HANDS = 8
PLAYERS_OFFERED = 24
_TABLES_REMEMBERED = 100
_AN_EVENING = timedelta(hours=6)


class Scoring(NamedTuple):
    """How a table of some game keeps its score."""

    options: Options
    depth: str
    hands: int


class Offer(NamedTuple):
    seated: list[Profile]
    others: list[Profile]
    # Those who are at an open table now.
    playing: set[UUID]
    has_more: bool


def last_table(club: UUID, game: str | None = None) -> Match | None:
    return (_real_tables(club).filter(game=game) if game else _real_tables(club)).first()


def usual_scoring(club: UUID, game: Game) -> Scoring:
    """As at the club's last table of that game. A club's first is scored the quickest way."""
    quickest = "summary" if "summary" in depths_of(game) else "points"
    if last := last_table(club, game.id):
        return Scoring(last.rules.options, last.depth or quickest, last.planned_hands)
    return Scoring(complete_options(game.options, None), quickest, USUAL_HANDS)


def times_played(club: UUID, before: datetime | None = None) -> Counter[UUID]:
    """At the club's last tables."""
    aliases = aliases_of(club)
    tables = _real_tables(club).filter(played_at__lt=before) if before else _real_tables(club)
    return Counter(aliases[each] for match in tables[:_TABLES_REMEMBERED] for each in match.people)


def players_to_offer(club: UUID, seated: Sequence[UUID], query: str) -> Offer:
    """Those who answer to `query`, the regulars first, and those who are playing last."""
    aliases, played = aliases_of(club), times_played(club)
    tonight = _real_tables(club).filter(played_at__gt=timezone.now() - _AN_EVENING)
    playing = {
        aliases[person]
        for match in tonight.filter(confirmed=False)
        if not match.has_its_hands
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


def _real_tables(club: UUID) -> QuerySet[Match]:
    """What somebody chose for an online table says nothing of how the club plays in its rooms."""
    return latest_tables(club).filter(online__isnull=True)
