"""One player's results in one game, as one reader may see them."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from itertools import groupby
from typing import Any, NamedTuple
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.core.paginator import Page
from django.db.models import QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404

from clubs.access import permissions
from clubs.access.permissions import May
from clubs.aliases import aliases_of
from clubs.models import Membership, Person, Profile
from clubs.queries import all_members_of, is_public
from frame.paging import page_of
from gameplay.catalogue.enabled_games import offered_games
from gameplay.models import Hand, Match
from gameplay.review.accuracy import Accuracy, accuracy_of
from gameplay.rules.protocol import Game
from scoring.ratings import queries
from scoring.ratings.chart import Point
from scoring.ratings.hand_figures import HandFigures, PlayerHand, figures_of
from scoring.ratings.ladder import grade_of
from scoring.ratings.method import Skill
from scoring.ratings.models import PlayerResult
from scoring.ratings.tournament_ranks import TournamentRank, ranks_of, titles_of

MATCHES_A_PAGE = 20


class PlaceCounts(NamedTuple):
    table_size: int
    # How often each place was taken, the first first.
    counts: list[int]


class Rival(NamedTuple):
    person: Person
    matches: int
    ahead: int
    level: int
    behind: int
    # The member's number, which tells namesakes apart. It is not public.
    number: str = ""


class MatchRow(NamedTuple):
    """A match on the player's list. A visitor gets no `match` and no `title`."""

    result: PlayerResult
    match: UUID | None
    title: str
    others: list[Person]


class BestHand(NamedTuple):
    match: UUID | None
    played_at: datetime
    hand: PlayerHand


@dataclass
class PlayerStats:
    club: UUID
    person: Person
    # A guest may have none.
    profile: Profile | None
    game: Game
    games: list[Game]
    # Whether these are the figures of online play, and whether the page offers both kinds.
    online: bool
    has_both: bool
    # False for a visitor, who learns of no other player unless they opted in too.
    in_club: bool

    @property
    def game_ids(self) -> list[str]:
        return [game.id for game in self.games]

    @cached_property
    def results(self) -> list[PlayerResult]:
        return list(self._own.order_by("sort_key"))

    @cached_property
    def played(self) -> list[PlayerResult]:
        """Without the matches that they forfeited."""
        return [result for result in self.results if result.present]

    @property
    def skill(self) -> Skill:
        return self.results[-1].skill if self.results else Skill()

    @cached_property
    def grade(self) -> str:
        return grade_of(queries.ladder_of(self.club), self.skill)

    @cached_property
    def history(self) -> list[Point]:
        """After each match that was rated."""
        latest = groupby(self.results, lambda result: result.matches)
        firsts = (next(results) for matches, results in latest if matches)
        return [Point(result.played_at, result.skill.rating) for result in firsts]

    @cached_property
    def places(self) -> list[PlaceCounts]:
        taken = Counter((result.table_size, result.place) for result in self.played)
        return [
            PlaceCounts(size, [taken[size, place] for place in range(1, size + 1)])
            for size in sorted({size for size, _ in taken}, reverse=True)
        ]

    @cached_property
    def tournament_ranks(self) -> list[TournamentRank]:
        people = aliases_of(self.club).ids_of(self.person.id)
        found = ranks_of(self.club, people, self.game.id)
        return [each for each in found if self.in_club or each.public]

    @cached_property
    def rivals(self) -> list[Rival]:
        """The most often met first."""
        leads: defaultdict[Person, list[int]] = defaultdict(list)
        for result in self.played:
            for person, place in self._others[result.stream]:
                # A guest among friends may be a new person at every table.
                if result.tournament or not self.online or person.id in self._members:
                    leads[person].append(place - result.place)
        rivals = (
            Rival(who, len(gaps), sum(g > 0 for g in gaps), gaps.count(0), sum(g < 0 for g in gaps))
            for who, gaps in leads.items()
        )
        if self.in_club:
            numbers = dict(
                all_members_of(self.club).filter(person__in=leads).values_list("pk", "number")
            )
            rivals = (each._replace(number=numbers.get(each.person.id, "")) for each in rivals)
        return sorted(rivals, key=lambda rival: (-rival.matches, -rival.ahead))

    @cached_property
    def figures(self) -> HandFigures:
        return figures_of(self._hands())

    @cached_property
    def best_hands(self) -> list[BestHand]:
        times = {result.stream: result.played_at for result in self.results}
        return [
            BestHand(hand.match if self.in_club else None, times[hand.match], hand)
            for hand in self.figures.best
        ]

    @cached_property
    def accuracy(self) -> Accuracy | None:
        """A visitor gets none, as they get no replay."""
        if not self.in_club:
            return None
        seats = {result.stream: result.seat for result in self.played}
        return accuracy_of(self.game, self._closed.values("stream"), seats)

    def matches(self, number: str | None) -> tuple["Page[PlayerResult]", list[MatchRow]]:
        """One page of them, the newest first."""
        page = page_of(self.results[::-1], number, MATCHES_A_PAGE)
        titles = titles_of({each.tournament for each in page if each.tournament and self.in_club})
        return page, [
            MatchRow(
                result,
                result.stream if self.in_club else None,
                titles.get(result.tournament, "") if result.tournament else "",
                [person for person, _ in self._others[result.stream]],
            )
            for result in page
        ]

    @property
    def _own(self) -> QuerySet[PlayerResult]:
        own = PlayerResult.objects.filter(person=self.person.id, club=self.club, game=self.game.id)
        return own.filter(online=self.online)

    @cached_property
    def _members(self) -> set[UUID]:
        return set(Membership.objects.filter(stream=self.club).values_list("person", flat=True))

    @property
    def _closed(self) -> QuerySet[Match]:
        """A match just reopened may hold a hand in progress, and a sheet's totals are no hand."""
        own = self._own.values("stream")
        return Match.objects.filter(stream__in=own, confirmed=True, by_totals=False)

    @cached_property
    def _others(self) -> defaultdict[UUID, list[tuple[Person, int]]]:
        """By match: each opponent whom the reader may know of, and their place."""
        others = PlayerResult.objects.filter(stream__in=self._own.values("stream"))
        others = others.exclude(person=self.person.id).filter(present=True)
        if not self.in_club:
            opted_in = all_members_of(self.club).filter(public=True)
            others = others.filter(person__in=opted_in.values("person"))
        seats = list(others.order_by("seat").values_list("stream", "person", "place"))
        people = Person.objects.in_bulk({person for _, person, _ in seats})
        found = defaultdict(list)
        for match, person, place in seats:
            found[match].append((people[person], place))
        return found

    def _hands(self) -> Iterator[PlayerHand]:
        results = {result.stream: result for result in self.results}
        hands = Hand.objects.filter(stream__in=self._closed.values("stream"))
        for match, rows in groupby(hands.order_by("stream", "first_seq"), lambda row: row.stream):
            for number, row in enumerate(rows if match in results else (), 1):
                verdict = row.outcome, row.winner, row.deltas, row.fouls, row.score or {}
                result = results[match]
                yield PlayerHand(match, number, result.seat, *verdict, not result.present)


def require_reader(actor: str, club: UUID, person: UUID) -> bool:
    """Gives whether they read it as one of the club, and not as the public."""
    in_club = permissions.may(actor, May.SEE_CLUB, club)
    if not in_club and not is_public(club, person):
        raise PermissionDenied
    return in_club


def stats_for(actor: str, club: UUID, person: UUID, asked: Mapping[str, Any]) -> PlayerStats:
    """`asked` may name the `game`, which is otherwise the one that they have played most.

    Unless it says `online`, the figures are of real tables, if they have played that game at any.
    """
    in_club = require_reader(actor, club, person)
    player = get_object_or_404(Person, id=aliases_of(club)[person], erased=False)
    profile = Profile.objects.filter(club=club, person=player).first()
    results = PlayerResult.objects.filter(person=player.id, club=club)
    games = queries.games_in(results)
    if not profile and not games:
        raise Http404
    game = queries.known_game(asked["game"]) if asked.get("game") else (games or offered_games())[0]
    played = set(results.filter(game=game.id).values_list("online", flat=True).distinct())
    if (online := queries.asks_for_online(asked)) is None:
        online = played == {True}
    return PlayerStats(
        club, player, profile, game, games, online, online or True in played, in_club
    )
