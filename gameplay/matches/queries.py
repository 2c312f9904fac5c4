"""Reading matches as a referee may. What anybody else may see of one is decided in `viewer`."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple
from uuid import UUID

from django.db.models import QuerySet
from django.http import Http404

from clubs.queries import names_at_tables
from gameplay.matches import state
from gameplay.matches.fold import RecordedHand, fold_hands
from gameplay.models import Hand, Match
from gameplay.rules.protocol import Event
from gameplay.rules.verdicts import FoulRule
from ledger import sql, store
from ledger.events import Recorded

_HEAD = "(SELECT head FROM ledger_stream WHERE id = gameplay_match.stream)"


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


def tournament_of(match_id: UUID) -> UUID | None:
    with suppress(LookupError):
        return _tournament_of(match_id)
    return None


@lru_cache(maxsize=4096)
def _tournament_of(match_id: UUID) -> UUID | None:
    """A match never moves to another. It raises for what is no match, so that is not kept."""
    tournament = sql.run("SELECT tournament FROM gameplay_match WHERE stream = %s", match_id)[0][0]
    return UUID(str(tournament)) if tournament else None


def match_of(match_id: UUID) -> Match:
    for match, head in sql.find_with(Match, _HEAD, stream=match_id):
        match.read_at = head
        return match
    raise Http404


def hands_of(match: Match) -> QuerySet[Hand]:
    return Hand.objects.filter(stream=match.stream).order_by("first_seq")


def hand_number(match: Match, hand_id: UUID | None) -> int | None:
    """None for a hand that does not stand."""
    hands: list[UUID | None] = list(hands_of(match).values_list("id", flat=True))
    return hands.index(hand_id) + 1 if hand_id in hands else None


def online_hand(match: Match) -> UUID | None:
    """The hand that is being played, if that is online."""
    last = state.load(match.stream).hand() if match.online else None
    return last.id if last and last.in_progress else None


def recorded_events(match: Match) -> list[Recorded]:
    """Without those of a hand that is being played online."""
    stream = list(store.read(match.stream))
    hands = fold_hands(stream).values() if match.online else ()
    running = {hand.id for hand in hands if hand.in_progress}
    return [event for event in stream if getattr(event.fact, "hand", None) not in running]


def recorded_hands(match: Match) -> list[RecordedHand]:
    return [_for_officials(match, hand) for hand in state.load(match.stream).hands.values()]


def recorded_hand(match: Match, hand_id: UUID | None) -> RecordedHand | None:
    """By default the last."""
    hand = state.load(match.stream).hand(hand_id)
    return hand and _for_officials(match, hand)


def _for_officials(match: Match, hand: RecordedHand) -> RecordedHand:
    """A hand that is being played online comes with its face-up cards alone."""
    return hand.face_up(match.rules) if match.online and hand.in_progress else hand


def standing_hand(match: Match, hand_id: UUID) -> RecordedHand:
    if hand := recorded_hand(match, hand_id):
        return hand
    raise Http404


def legal_moves(match: Match) -> list[Event]:
    hand = recorded_hand(match, None)
    return hand.played(match.rules).hand.legal_moves() if hand else []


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
