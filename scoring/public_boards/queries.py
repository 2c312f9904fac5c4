"""All that a club's public boards show. A row has a name and figures, and no more of anybody."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any, NamedTuple
from uuid import UUID

from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404
from django.utils import timezone

from clubs.access import permissions
from clubs.models import Club
from clubs.topics import CLUB, MEMBERS
from gameplay.rules.protocol import Game
from ledger.feed.scopes import Scope
from ledger.feed.topics import topic
from scoring.official import Points
from scoring.public_boards.models import PublicBoards
from scoring.ratings import queries as ratings
from scoring.ratings.topics import RATINGS
from scoring.seasons.commands import SEASONS
from scoring.seasons.models import Season
from scoring.seasons.queries import standings_of

SEASONS_SHOWN = 12


class PublicLeader(NamedTuple):
    rank: int | None
    name: str
    matches: int
    match_points: Points
    mean: Fraction
    hand_points: Points


class PublicRating(NamedTuple):
    rank: int | None
    name: str
    rating: int
    # Empty while the rating is provisional.
    grade: str
    matches: int


class Boards(NamedTuple):
    club: Club
    seasons: list[Season]
    season: Season | None
    leaders: list[PublicLeader]
    games: list[Game]
    game: Game | None
    ratings: list[PublicRating]
    # Whether those are the online ones, and whether the club has any such.
    online: bool
    has_online: bool


def are_public(club: UUID) -> bool:
    return PublicBoards.objects.filter(club=club).exists()


def of_boards(request: HttpRequest, club_id: UUID, **path: Any) -> Scope:
    actor = permissions.actor_of(request.user)
    permissions.require_reader(actor, club_id, are_public(club_id))
    topics = tuple(topic(kind, club_id) for kind in (CLUB, MEMBERS, RATINGS))
    audience = permissions.audience_of(request.user, club_id)
    # Which season is on goes by the day.
    return Scope(topics, audience, moment=timezone.localdate().toordinal())


def boards_of(club_id: UUID, asked: Mapping[str, Any]) -> Boards:
    """By default the latest season that has begun, and the ratings of its game at real tables."""
    season_id, game_id = asked.get("season", ""), asked.get("game", "")
    online = bool(ratings.asks_for_online(asked))
    club = get_object_or_404(Club, id=club_id)
    begun = SEASONS.of(club_id).filter(first_day__lte=timezone.localdate())
    seasons = list(begun[:SEASONS_SHOWN])
    season = next((each for each in seasons if season_id in ("", str(each.id))), None)
    games = ratings.rated_games(club_id, online)
    game = next((each for each in games if each.id == (game_id or (season and season.game))), None)
    if (season_id and not season) or (game_id and not game):
        raise Http404
    game = game or next(iter(games), None)
    leaders = [
        PublicLeader(rank, who.person.name, own.matches, own.match_points, mean, own.hand_points)
        for rank, who, own, mean in (standings_of(season).leaders if season else ())
    ]
    listed = ratings.rating_list(club_id, game.id, online) if game else []
    rated = [
        PublicRating(rank, who.person.name, skill.rating, grade if rank else "", skill.matches)
        for rank, who, skill, grade, _ in listed
    ]
    has_online = bool(games if online else ratings.rated_games(club_id, online=True))
    return Boards(club, seasons, season, leaders, games, game, rated, online, has_online)
