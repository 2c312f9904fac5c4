"""Reading ratings as the job last left them."""

from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import NamedTuple
from uuid import UUID

from django.db.models import Count, F, QuerySet, Window
from django.db.models.functions import RowNumber
from django.http import Http404
from django.utils.translation import gettext

from clubs.aliases import aliases_of
from clubs.models import Membership, Person
from clubs.queries import profiles_of
from gameplay.rules.protocol import Game
from gameplay.rules.registry import GAMES
from scoring.ratings.ladder import Grade, grade_of, usual_ladder
from scoring.ratings.method import START, Skill
from scoring.ratings.models import Ladder, PlayerResult
from scoring.ratings.updating import is_due, update
from scoring.standings import rank


class ListedMember(NamedTuple):
    person: Person
    number: str
    unit: str


class RatedMember(NamedTuple):
    # None while the rating is provisional.
    rank: int | None
    member: ListedMember
    skill: Skill
    grade: str
    last_played: datetime


def known_game(game_id: str) -> Game:
    """Its results stay readable even if the site no longer offers it."""
    if game_id not in GAMES:
        raise Http404
    return GAMES[game_id]


def games_in(results: QuerySet[PlayerResult]) -> list[Game]:
    """The most played first."""
    counted = results.values("game").annotate(count=Count("seat")).order_by("-count", "game")
    return [GAMES[row["game"]] for row in counted]


def asks_for_online(asked: Mapping[str, object]) -> bool | None:
    """What an address's `online` says, if it has one."""
    if "online" not in asked:
        return None
    if asked["online"] not in ("true", "false"):
        raise Http404
    return asked["online"] == "true"


def is_behind(club: UUID) -> bool:
    return is_due(club=club)


def ladder_of(club: UUID) -> list[Grade]:
    own = Ladder.objects.filter(club=club).first()
    return [Grade(*grade) for grade in own.grades] if own else usual_ladder(gettext)


def listed_members(club: UUID, **where: bool) -> dict[UUID, ListedMember]:
    """By person. Those who were erased stay, without details, so that nobody's rank moves."""
    profiles, merged = profiles_of(club), aliases_of(club)
    memberships = Membership.objects.filter(stream=club, **where).select_related("person")
    members = {}
    for each in memberships.order_by("number"):
        if each.person_id not in merged:
            profile = profiles.get(each.person_id)
            details = (profile.number, profile.unit) if profile else ("", "")
            members[each.person_id] = ListedMember(each.person, *details)
    return members


def rated_games(club: UUID, online: bool) -> list[Game]:
    return games_in(PlayerResult.objects.filter(club=club, rated=True, online=online))


def rating_list(club: UUID, game: str, online: bool = False) -> list[RatedMember]:
    """The present members who have a rating, the provisional ones last."""
    latest, ladder = _latest_results(club, game, online), ladder_of(club)
    members = listed_members(club, active=True)
    rated = [(each, latest[id_]) for id_, each in members.items() if id_ in latest]
    keys = {at: [not o.skill.provisional, o.skill.rating] for at, (_, o) in enumerate(rated)}
    rows = []
    for at, place, _ in rank(("established", "rating"), keys):
        member, result = rated[at]
        skill = result.skill
        shown = None if skill.provisional else place
        rows.append(RatedMember(shown, member, skill, grade_of(ladder, skill), result.played_at))
    return rows


def ratings_now(club: UUID, game: str, people: Iterable[UUID]) -> dict[UUID, int]:
    """Those at real tables, for seeding, which can't wait for the job. A newcomer has `START`."""
    update(club, game)
    aliases = aliases_of(club)
    latest = _latest_results(club, game, online=False)
    known = {person: last.skill.rating for person, last in latest.items()}
    return {person: known.get(aliases[person], START) for person in people}


def _latest_results(club: UUID, game: str, online: bool) -> dict[UUID, PlayerResult]:
    newest = Window(RowNumber(), partition_by=F("person"), order_by="-sort_key")
    played = PlayerResult.objects.filter(club=club, game=game, online=online)
    results = played.filter(matches__gt=0, present=True)
    return {each.person: each for each in results.annotate(age=newest).filter(age=1)}
