"""What the buttons of a club night's page rest on."""

from frame.phrases import phrase
from gameplay.matches.premises import of_totals
from ledger.versions import Premise
from tournaments.nights.queries import Evening, Table


def of_draw(evening: Evening) -> list[Premise]:
    return [Premise(phrase("Waiting for a table"), [each.name for each in evening.free])]


def of_table(table: Table) -> list[Premise]:
    return of_totals(table.match, [each.name for each in table.players])


def of_tables(evening: Evening) -> list[Premise]:
    matches = [table.match.stream for table in evening.tables]
    return [Premise(phrase("Tables drawn"), len(matches), matches)]
