"""For `verify`: judge every hand again, and compare with the verdict on record."""

from collections.abc import Iterator, Sequence

from frame.phrases import phrase
from frame.refusals import Refused
from gameplay.events import MatchOpened
from gameplay.fold import fold_hands
from gameplay.recording import differs, verdict_on
from gameplay.rules.registry import rules_for
from gameplay.rules.replay import replay_events
from ledger.events import Recorded
from ledger.verification import Finding


def audit_match(stream: str, recorded: Sequence[Recorded]) -> Iterator[Finding]:
    opened = recorded[0].fact
    assert isinstance(opened, MatchOpened)
    for number, hand in enumerate(fold_hands(recorded).values(), 1):
        try:
            rules = rules_for(opened.game, opened.options, len(opened.seats))
            today = verdict_on(rules, hand, replay_events(rules, hand.moves).hands[-1])
            agrees = hand.verdict is not None and not differs(hand.verdict, today)
        except Refused:
            agrees = False
        if not agrees:
            cause = phrase(
                "today's rules judge hand %(number)s differently. The recorded verdict stands.",
                number=number,
            )
            yield Finding(stream, hand.judged_at, cause, damage=False)
