"""For `verify`: repeat each draw, and hold a finished tournament against its matches."""

from collections.abc import Iterator, Sequence

from frame.phrases import phrase
from ledger import store
from ledger.events import Recorded
from ledger.models import StoredEvent
from ledger.verification import Finding
from tournaments.domain import events
from tournaments.draws.drawing import REVISION
from tournaments.ranking.pairing import drawn_from


def audit_tournament(stream: str, recorded: Sequence[Recorded]) -> Iterator[Finding]:
    yield from audit_draws(stream, recorded)
    for event in recorded:
        match event.fact:
            case events.RoundPublished(matches=matches):
                for match in set(matches) - store.heads_of(matches).keys():
                    yield Finding(str(match), 1, phrase("the event is missing."))
            case events.TournamentFinished(heads):
                for match, head in heads.items():
                    if not StoredEvent.objects.filter(stream=match, hash=head).exists():
                        cause = phrase(
                            "match %(match)s is not the one that it sealed.", match=match
                        )
                        yield Finding(stream, event.seq, cause)


def audit_draws(stream: str, recorded: Sequence[Recorded]) -> Iterator[Finding]:
    for event in recorded:
        match event.fact:
            case events.RoundsDrawn(revision=revision) if revision != REVISION:
                cause = phrase("the draw was made by another revision, and was not repeated.")
                yield Finding(stream, event.seq, cause, damage=False)
            case events.RoundsDrawn(lots=lots, rounds=rounds):
                if _tables(drawn_from(lots, lambda done, total: None)) != _tables(rounds):
                    cause = phrase("the draw does not follow from its seed.")
                    yield Finding(stream, event.seq, cause)


def _tables(rounds: Sequence[events.Seating]) -> list[list[list[int]]]:
    return [sorted(table.entries for table in seating.tables) for seating in rounds]
