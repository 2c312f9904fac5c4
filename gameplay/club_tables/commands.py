"""Club play: a match that belongs to no tournament."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime, timedelta
from typing import NamedTuple
from uuid import UUID

from django.core.paginator import Page
from django.shortcuts import get_object_or_404
from django.utils import timezone

from clubs.access.permissions import May
from clubs.models import Membership
from clubs.queries import club_for, members_of, names_at_tables
from frame.paging import page_of
from frame.phrases import phrase
from frame.refusals import Refused
from gameplay import events
from gameplay.catalogue.enabled_games import require_offered
from gameplay.club_tables.suggestions import USUAL_HANDS, Scoring, latest_tables
from gameplay.matches.commands import MOST_HANDS
from gameplay.matches.regulations import depths_of
from gameplay.matches.viewer import viewer_of
from gameplay.models import Match
from gameplay.rules.protocol import Game
from gameplay.rules.registry import rules_for
from ledger.store import Answer, CommandContext, Ledger, execute, lock_people

TABLES_A_PAGE = 48
FIRST_YEAR = 2000
# A phone's clock may be a little ahead.
_CLOCK_SLACK = timedelta(minutes=10)


class ListedTable(NamedTuple):
    match: Match
    names: list[str]
    # By seat. Online, anybody can type a member's name.
    are_guests: list[bool]

    @property
    def scores(self) -> list[tuple[str, bool, int]]:
        return list(zip(self.names, self.are_guests, self.match.totals, strict=True))


def start_table(
    ctx: CommandContext,
    club: UUID,
    game: str,
    people: Sequence[UUID],
    options: object = None,
    hands: int = USUAL_HANDS,
    rated: bool = True,
    played_at: datetime | None = None,
    depth: str = "",
) -> Answer:
    """`people` are members, in playing order. `played_at` is for a sheet that is entered later."""
    club_for(ctx.actor, club, May.REFEREE)
    rules = rules_for(game, options, len(people))
    if len(set(people)) != len(people):
        raise Refused("seated_twice", phrase("One member can't take two seats."))
    plan = Scoring(rules.options, depth, hands)
    check_scoring(rules.game, plan)
    if played_at and (played_at.year < FIRST_YEAR or played_at > timezone.now() + _CLOCK_SLACK):
        cause = phrase("A table's time must be from %(year)s until now.", year=FIRST_YEAR)
        raise Refused("bad_time", cause)
    match = ctx.stream_id("table")

    def decide(ledger: Ledger) -> Answer:
        require_offered(rules.game)
        lock_people(club)
        if members_of(club).filter(person__in=people).count() != len(people):
            raise Refused("not_a_member", phrase("Only the club's members can sit at its tables."))
        ledger.append(match, table_opened(club, rules.game, plan, people, rated, played_at))
        return {"id": match}

    request = ("start_table", club, game, people, plan, rated, played_at)
    return execute(ctx, match, request, decide)


def check_scoring(game: Game, scoring: Scoring) -> None:
    if not 1 <= scoring.hands <= MOST_HANDS:
        cause = phrase("A match is planned for 1 to %(limit)s hands.", limit=MOST_HANDS)
        raise Refused("bad_hands", cause)
    if scoring.depth and scoring.depth not in depths_of(game):
        cause = phrase("The tables record one of: %(depths)s.", depths=depths_of(game))
        raise Refused("bad_depth", cause)


def table_opened(
    club: UUID,
    game: Game,
    scoring: Scoring,
    people: Sequence[UUID],
    rated: bool,
    played_at: datetime | None = None,
) -> events.MatchOpened:
    return events.MatchOpened(
        club=club,
        tournament=None,
        round=None,
        table=None,
        played_at=played_at.astimezone(UTC) if played_at else timezone.now(),
        game=game.id,
        options=rules_for(game.id, scoring.options, len(people)).options,
        seats=[events.Seat(person, rated) for person in people],
        planned_hands=scoring.hands,
        depth=scoring.depth,
    )


def cancel_table(ctx: CommandContext, match_id: UUID) -> Answer:
    """For a table that was started by mistake."""
    viewer_of(ctx.actor, match_id)

    def decide(ledger: Ledger) -> None:
        match = get_object_or_404(Match, stream=match_id)
        if match.tournament:
            cause = phrase("This table belongs to a tournament, and goes only with its round.")
            raise Refused("in_tournament", cause)
        if match.hands:
            raise Refused("has_hands", phrase("This table has recorded hands. Void them first."))
        ledger.append(match_id, events.MatchCancelled())

    return execute(ctx, match_id, "cancel_table", decide)


def tables_of(club: UUID, number: int | str | None) -> tuple["Page[Match]", list[ListedTable]]:
    """One page of them: those still open first, then the newest."""
    ordered = latest_tables(club).order_by("confirmed", "-played_at", "-entered")
    page = page_of(ordered, number, TABLES_A_PAGE)
    names = names_at_tables([match.people for match in page])
    return page, [*map(ListedTable, page, names, _online_guests(club, list(page)))]


def _online_guests(club: UUID, matches: Sequence[Match]) -> Iterator[list[bool]]:
    seated = {person for match in matches if match.online for person in match.people}
    enrolled = Membership.objects.filter(stream=club, person__in=seated)
    guests = seated.difference(enrolled.values_list("person", flat=True))
    for match in matches:
        bots = match.online["bots"] if match.online else [""] * len(match.seats)
        seats = zip(match.people, bots, strict=True)
        yield [bool(match.online) and who in guests and not bot for who, bot in seats]
