"""For `verify`: deal and judge every hand again, and compare with what is on record."""

from collections.abc import Iterable, Iterator, Sequence
from uuid import UUID

from django.db import DatabaseError

from frame.phrases import phrase
from frame.refusals import Refused
from gameplay.events import OPEN_OUTCOMES, MatchOpened
from gameplay.matches.corrections import judged
from gameplay.matches.deals import unproven_deals
from gameplay.matches.fold import RecordedHand, fold_hands
from gameplay.matches.recording import differs
from gameplay.models import Match
from gameplay.rules.events import read_event
from gameplay.rules.registry import rules_for
from ledger import store
from ledger.events import Recorded
from ledger.verification import Finding


def audit_match(stream: str, recorded: Sequence[Recorded]) -> Iterator[Finding]:
    opened = recorded[0].fact
    assert isinstance(opened, MatchOpened)
    hands = fold_hands(recorded).values()
    if _stored_totals_differ(stream, len(recorded), hands, len(opened.seats)):
        cause = phrase("the totals that pages show differ from the events. Run “paiju rebuild”.")
        yield Finding(stream, len(recorded), cause, damage=False)
    for seq, cause in unproven_deals(recorded):
        yield Finding(stream, seq, cause)
    for number, hand in misjudged_hands(opened, hands):
        cause = phrase(
            "today's rules judge hand %(number)s differently. The recorded verdict stands.",
            number=number,
        )
        yield Finding(stream, hand.judged_at, cause, damage=False)


def misjudged_hands(
    opened: MatchOpened, hands: Iterable[RecordedHand]
) -> Iterator[tuple[int, RecordedHand]]:
    """Each hand, with its number, whose moves today's rules refuse or give another verdict."""
    for number, hand in enumerate(hands, 1):
        try:
            rules = rules_for(opened.game, opened.options, len(opened.seats))
            moves = [read_event(rules, move) for move in hand.moves]
            today = judged(rules, hand.id, moves)
            agrees = hand.verdict is not None and not differs(hand.verdict, today)
        except Refused:
            agrees = False
        if not agrees:
            yield number, hand


def _stored_totals_differ(
    stream: str, length: int, hands: Iterable[RecordedHand], seats: int
) -> bool:
    scored = [
        h.verdict.deltas for h in hands if h.verdict and h.verdict.outcome not in OPEN_OUTCOMES
    ]
    totals = [sum(deltas[seat] for deltas in scored) for seat in range(seats)]
    try:
        stored = Match.objects.filter(stream=stream).values_list("totals", flat=True).first()
    except DatabaseError:
        return True
    # A hand recorded during the check is no difference.
    return (stored or [0] * seats) != totals and store.length_of(UUID(stream)) == length
