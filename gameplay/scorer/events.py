from uuid import UUID

from ledger.events import Fact, register_facts


class SheetSigned(Fact, frozen=True):
    """It holds for as long as this player has this seat, and the totals are these."""

    type = "match.sheet_signed"
    seat: int
    person: UUID
    totals: list[int]


register_facts(SheetSigned)
