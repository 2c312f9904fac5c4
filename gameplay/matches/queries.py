"""Reading matches. Whatever could tell of concealed cards passes through `Sight`."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import NamedTuple
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from clubs.access import permissions
from clubs.access.permissions import May
from clubs.queries import names_at_tables, names_of
from gameplay.links.models import Link
from gameplay.links.queries import link_id, live_links
from gameplay.matches.competition import Competition, competition_of
from gameplay.matches.fold import RecordedHand, fold_hands, record_events
from gameplay.matches.recusal import stands_aside
from gameplay.models import Hand, Match
from gameplay.rules.protocol import Event
from gameplay.rules.record import write_record
from gameplay.rules.replay import replay_events
from gameplay.rules.verdicts import FoulRule
from ledger import sql, store


@dataclass
class MatchView:
    """A match as one reader may see it."""

    match: Match
    competition: Competition
    is_referee: bool

    @cached_property
    def names(self) -> list[str]:
        return names_of(self.match.people)

    @property
    def seq(self) -> int | None:
        """A verdict is an event too, so even the count could tell that a foul was found."""
        return store.length_of(self.match.stream) if self.is_referee else None

    def hands(self) -> list[Hand]:
        hands = list(hands_of(self.match))
        for hand in hands:
            if hand.outcome == "unfinished" and not self.is_referee:
                hand.fouls = []
        return hands

    @cached_property
    def open_hands(self) -> dict[int, RecordedHand]:
        """The hands whose moves this reader may see, by their number."""
        numbered = enumerate(recorded_hands(self.match), 1)
        return {n: hand for n, hand in numbered if self.is_referee or not hand.in_progress}

    def hand_numbered(self, number: int) -> RecordedHand:
        if number in self.open_hands:
            return self.open_hands[number]
        raise permissions.still_concealed() if 1 <= number <= self.match.hands else Http404

    def number_of(self, hand_id: UUID) -> int:
        if number := hand_number(self.match, hand_id):
            return number
        raise Http404

    def record(self) -> str:
        events = record_events(self.open_hands.values())
        return "".join(write_record(self.match.rules, self.names, events))


class ListedFoul(NamedTuple):
    match: Match
    hand: UUID
    hand_number: int
    move: int
    seat: int
    name: str
    code: str
    rule: FoulRule
    penalised: bool
    dismissed: bool = False

    @property
    def undecided(self) -> bool:
        return not (self.penalised or self.dismissed)


def match_of(match_id: UUID) -> Match:
    if match := sql.find(Match, stream=match_id):
        return match
    raise Http404


def match_view(actor: str, match_id: UUID) -> MatchView:
    match = match_of(match_id)
    competition = competition_of(match)
    permissions.require_reader(actor, match.club, competition.public)
    is_referee = permissions.may(actor, May.REFEREE, match.club) and not stands_aside(actor, match)
    return MatchView(match, competition, is_referee)


def require_official(actor: str, match: Match, permission: May = May.REFEREE) -> None:
    permissions.require(actor, permission, match.club)
    if stands_aside(actor, match, permission):
        raise PermissionDenied(_("You play at this table, so another official must do that."))


def match_to_referee(actor: str, match_id: UUID) -> Match:
    match = match_of(match_id)
    require_official(actor, match)
    return match


def is_chief(actor: str, match: Match) -> bool:
    """Any organizer or owner. The club's only one stays chief even at their own table."""
    may_organize = permissions.may(actor, May.ORGANIZE, match.club)
    return may_organize and not stands_aside(actor, match, May.ORGANIZE)


def match_for_chief(actor: str, match_id: UUID) -> Match:
    match = match_of(match_id)
    require_official(actor, match, May.ORGANIZE)
    return match


def referee_view(actor: str, match_id: UUID) -> MatchView:
    match = match_to_referee(actor, match_id)
    return MatchView(match, competition_of(match), is_referee=True)


def hands_of(match: Match) -> QuerySet[Hand]:
    return Hand.objects.filter(stream=match.stream).order_by("first_seq")


def hand_number(match: Match, hand_id: UUID | None) -> int | None:
    """None for a hand that does not stand."""
    hands: list[UUID | None] = list(hands_of(match).values_list("id", flat=True))
    return hands.index(hand_id) + 1 if hand_id in hands else None


def recorded_hands(match: Match) -> list[RecordedHand]:
    return list(fold_hands(store.read(match.stream)).values())


def recorded_hand(match: Match, hand_id: UUID | None) -> RecordedHand | None:
    """One hand, by default the last, without reading the events before it."""
    row: Hand | None
    if hand_id:
        row = get_object_or_404(hands_of(match), id=hand_id)
    else:
        row = sql.find(Hand, last_by="first_seq", stream=match.stream)
    return fold_hands(store.read(match.stream, row.first_seq)).get(row.id) if row else None


def standing_hand(match: Match, hand_id: UUID) -> RecordedHand:
    if hand := recorded_hand(match, hand_id):
        return hand
    raise Http404


def legal_moves(match: Match) -> list[Event]:
    hand = recorded_hand(match, None)
    return replay_events(match.rules, hand.moves).hands[-1].legal_moves() if hand else []


def fouls_in(match: Match, hands: Iterable[Hand], names: Sequence[str]) -> Iterator[ListedFoul]:
    rules = match.rules.game.fouls
    for number, hand in enumerate(hands, 1):
        for foul in hand.fouls:
            name, rule = names[foul["seat"]], rules[foul["code"]]
            yield ListedFoul(match, hand.id, number, name=name, rule=rule, **foul)


def fouls_at(matches: Sequence[Match]) -> list[ListedFoul]:
    """For referees: it includes hands in progress."""
    hands = Hand.objects.filter(stream__in=[match.stream for match in matches])
    with_fouls = hands.filter(stream__in=hands.exclude(fouls=[]).values("stream"))
    rows = with_fouls.only("stream", "fouls").order_by("stream", "first_seq")
    by_match = {stream: list(own) for stream, own in groupby(rows, lambda row: row.stream)}
    fouled = [match for match in matches if match.stream in by_match]
    return [
        foul
        for match, names in zip(fouled, names_at_tables([m.people for m in fouled]), strict=True)
        for foul in fouls_in(match, by_match[match.stream], names)
    ]


def fouls_of_tournament(tournament: UUID) -> list[ListedFoul]:
    """Those still undecided come first, and the latest round first."""
    matches = Match.objects.filter(tournament=tournament).order_by("-round", "table")
    return sorted(fouls_at(list(matches)), key=lambda foul: not foul.undecided)


def match_to_score(actor: str, match_id: UUID) -> Match:
    """For a referee, or for this very table's link."""
    match = match_of(match_id)
    _require(actor, match, live_links().filter(match=match_id))
    return match


def match_to_enter(actor: str, match_id: UUID) -> Match:
    """For a referee, or for a volunteer of the match's tournament."""
    match = match_of(match_id)
    _require(actor, match, live_links().filter(match=None, tournament=match.tournament))
    if link_id(actor) is None:
        require_official(actor, match)
    return match


def _require(actor: str, match: Match, links: QuerySet[Link]) -> None:
    link = link_id(actor)
    if link is None:
        permissions.require(actor, May.REFEREE, match.club)
    elif not links.filter(id=link).exists():
        raise PermissionDenied
