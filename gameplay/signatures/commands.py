"""The players confirm the sheet, as they would sign one on paper."""

from collections.abc import Sequence
from uuid import UUID

from frame.phrases import phrase
from frame.refusals import Refused
from gameplay.events import SheetSigned
from gameplay.models import Match
from gameplay.signatures.models import Signature
from ledger import sql
from ledger.events import Recorded
from ledger.store import Ledger


def signed_seats(match: Match) -> set[int]:
    """Those that have confirmed the sheet as it stands now."""
    return {
        each.seat
        for each in sql.find_all(Signature, stream=match.stream)
        if (each.person, each.totals) == (match.people[each.seat], match.totals)
    }


def signed_sheet() -> Refused:
    return Refused(
        "signed", phrase("Players have signed this sheet. Only a referee can change it.")
    )


def sign(ledger: Ledger, match: Match, seat: int, totals_seen: Sequence[int]) -> None:
    if not match.hands:
        raise Refused("no_hands", phrase("No hand has been recorded yet."))
    if match.scored_hands < match.hands:
        raise Refused("open_hands", phrase("A hand has no result yet, so the sheet is not final."))
    if list(totals_seen) != match.totals:
        raise Refused("other_totals", phrase("The totals have changed. Read the sheet again."))
    if seat not in signed_seats(match):
        ledger.append(match.stream, SheetSigned(seat, match.people[seat], match.totals))


def project_signature(stream: UUID, event: Recorded) -> None:
    if isinstance(signed := event.fact, SheetSigned):
        Signature.objects.filter(stream=stream, seat=signed.seat).delete()
        Signature.objects.create(
            stream=stream, seat=signed.seat, person=signed.person, totals=signed.totals
        )
