"""An online table as one seat, or an onlooker, may know it. Pages and routes get nothing else."""

from collections.abc import Sequence
from typing import NamedTuple
from uuid import UUID

from django.http import Http404

from clubs.queries import names_of
from gameplay.events import OPEN_OUTCOMES
from gameplay.models import Match
from gameplay.online import storage
from gameplay.online.seen_hands import seen_in_play
from gameplay.online.state import Phase, SeatState, ShownDeal
from gameplay.play.seen_hand import SeenHand
from gameplay.rules.fair_deals import commitment_to
from gameplay.rules.observation import NO_SEAT
from gameplay.rules.protocol import Choice
from ledger.feed.looks import once_a_look

_snapshot_of, _names_of = once_a_look(storage.snapshot_of), once_a_look(names_of)


class NextDeal(NamedTuple):
    """The deal that is committed to, or is being played."""

    commitment: str
    dealer: int
    # The viewer's own: where in the shuffled pack their cards lie, and what they have added.
    places: Sequence[int]
    contribution: str


class PlayerView(NamedTuple):
    match: Match
    names: list[str]
    seat: int
    phase: Phase
    is_paused: bool
    players_resume: bool
    # The hand in play, or else the last one, unless that was made void.
    hand: UUID | None
    number: int
    seen: SeenHand
    totals: list[int]
    # As far as the viewer may know.
    away: list[bool]
    ready: list[bool]
    # False for a player who came after the deal.
    is_dealt_in: bool
    decision: str
    choices: Sequence[Choice]
    has_answered: bool
    # Of the viewer's own decision, or of the next deal.
    deadline: float | None
    deal: NextDeal | None
    last: ShownDeal | None
    is_last_void: bool
    # Each seat's latest, and when it was made.
    greetings: list[tuple[int, str, float]]


def view_of(match: Match, seat: int = NO_SEAT) -> PlayerView:
    snapshot = _snapshot_of(match.stream)
    if snapshot is None:
        raise Http404
    table, hands, rules = snapshot.table, snapshot.match.hands, match.rules
    own = SeatState() if seat == NO_SEAT else table.seats[seat]
    is_last_void = bool(table.last and table.last.hand not in hands)
    hand = snapshot.match.hand(table.hand)
    if hand and table.hand:
        seen = seen_in_play(match.stream, rules, hand.moves, seat if own.dealt_in else NO_SEAT)
    elif hand and not hand.in_progress and (table.is_over or not is_last_void):
        seen = SeenHand.ended(rules, hand.moves, hand.played(rules).hand, seat)
    else:
        hand, seen = None, SeenHand.before_the_deal(rules, seat)
    verdicts = (each.verdict for each in hands.values())
    scored = [each.deltas for each in verdicts if each and each.outcome not in OPEN_OUTCOMES]
    is_asked = own.is_asked and own.dealt_in and table.is_running and not own.away
    is_waiting, deal = table.phase == "waiting", None
    if not table.is_over:
        dealing = rules.game.dealing(rules.options, rules.seats, table.dealer)
        places = [] if seat == NO_SEAT else list(dealing.places[seat])
        deal = NextDeal(commitment_to(table.secret), table.dealer, places, own.contribution)
    return PlayerView(
        match=match,
        names=_names_of(tuple(match.people)),
        seat=seat,
        phase=table.phase,
        is_paused=table.is_paused,
        players_resume=table.players_resume and not table.is_over,
        hand=hand.id if hand else None,
        number=len(hands) + (hand is None),
        seen=seen,
        totals=[sum(deltas[each] for deltas in scored) for each in range(rules.seats)],
        away=[each.away if each is own else each.seen_away for each in table.seats],
        ready=[is_waiting and each.ready for each in table.seats],
        is_dealt_in=own.dealt_in or not table.hand,
        decision=table.decision if is_asked else "",
        choices=own.choices if is_asked else (),
        has_answered=own.answered and not own.by_bot,
        deadline=table.deadline if is_asked or (is_waiting and table.is_running) else None,
        deal=deal,
        last=None if table.hand else table.last,
        is_last_void=is_last_void and not table.hand,
        greetings=[(n, s.greeting, s.greeted) for n, s in enumerate(table.seats) if s.greeting],
    )
