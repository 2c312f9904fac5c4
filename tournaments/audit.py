"""For `verify`: repeat each draw, and hold a finished tournament against its matches."""

from collections.abc import Iterator, Sequence

from frame.phrases import phrase
from ledger.events import Recorded
from ledger.models import Event
from ledger.verification import Finding
from tournaments import events
from tournaments.draws import round as lots


def audit_tournament(stream: str, recorded: Sequence[Recorded]) -> Iterator[Finding]:
    earlier: list[lots.Round] = []
    for event in recorded:
        match event.fact:
            case events.RoundDrawn() as draw:
                tables = [[*map(str, table.entries)] for table in draw.tables]
                drawn = lots.Round(tables, [*map(str, draw.byes)])
                yield from _repeat(stream, event.seq, draw, drawn, earlier)
                earlier.append(drawn)
            case events.RoundCancelled():
                earlier.pop()
            case events.TournamentFinished(heads):
                for match, head in heads.items():
                    if not Event.objects.filter(stream=match, hash=head).exists():
                        cause = phrase(
                            "match %(match)s is not the one that it sealed.", match=match
                        )
                        yield Finding(stream, event.seq, cause)


def _repeat(
    stream: str, seq: int, draw: events.RoundDrawn, drawn: lots.Round, earlier: list[lots.Round]
) -> Iterator[Finding]:
    if (draw.method, draw.revision) != (lots.METHOD, lots.REVISION):
        cause = phrase("the draw was made by another revision, and was not repeated.")
        yield Finding(stream, seq, cause, damage=False)
        return
    players = [*map(str, draw.entries)]
    if drawn != lots.draw_round(players, draw.table_size, draw.allowed_sizes, earlier, draw.seed):
        yield Finding(stream, seq, phrase("the draw does not follow from its seed."))
