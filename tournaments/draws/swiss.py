"""One round by the standings: no repeats first, then no team-mates, then near neighbours."""

from collections.abc import Callable, Iterable

from gameplay.rules.chance import Chance
from tournaments.draws.beam import FAULT, filled, neighbours, spread_cost
from tournaments.draws.field import Field, Table, Tables
from tournaments.draws.meetings import Meetings
from tournaments.draws.rotation import Pool, Rotation
from tournaments.draws.search import Search

_REPEAT, _CLASH = 100, 1
# A smaller field gets a wider beam. A large one gets the narrowest, which keeps the time linear.
_STATES, _NARROWEST, _WIDEST = 12_000, 40, 128
# With so few tables, most beginnings leave players who have all met.
_CRAMPED_TABLES, _CRAMPED_WIDENING = 10, 8
_EFFORT_A_PAIR, _MOST_EFFORT = 600, 600_000
# Up to so many tables are drawn from the bottom too; and so many at each end are drawn again.
_SMALL_FIELD, _END_TABLES = 32, (12, 8)
_NEARBY_TABLES, _MOST_PASSES = 8, 12


def draw_swiss(field: Field, chance: Chance, report: Callable[[int, int], None]) -> Tables:
    meetings = Meetings(field, _REPEAT, _CLASH)
    tables: Tables = []
    for pool in Rotation(field).pools(range(field.count)[::-1]):
        tables += _paired(pool, meetings, lambda done: report(done, len(field.sizes)))
    if any(map(meetings.of_table, tables)):
        tables = _mended(field, tables, meetings, chance)
        _pass_turns_on(field, tables, meetings)
    _tighten(field, tables, meetings)
    return sorted(tables, key=min)


def _paired(pool: Pool, meetings: Meetings, report: Callable[[int], None]) -> Tables:
    free, tables = sorted(pool.free), []
    for begun in sorted(pool.begun):
        nearest = sorted(free, key=lambda player: abs(player - begun[0]))[: 16 * pool.size]
        tables.append(filled(begun, nearest, pool.size, meetings))
        free = [player for player in free if player not in tables[-1]]
    width = min(max(_STATES * pool.size // max(len(free), 1), _NARROWEST), _WIDEST)
    if len(free) <= _CRAMPED_TABLES * pool.size:
        width *= _CRAMPED_WIDENING
    found = _refined(neighbours(free, pool.size, meetings, width, report), meetings, width)
    if len(found) <= _SMALL_FIELD:
        upward = _refined(neighbours(free[::-1], pool.size, meetings, width), meetings, width)
        found = min(found, upward, key=lambda drawn: _cost(drawn, meetings))
    return tables + found


def _refined(tables: Tables, meetings: Meetings, width: int) -> Tables:
    """A beam is worst where it ends, and the ends of the standings have met each other most.

    So draw each end again, starting from that end.
    """
    for count in _END_TABLES:
        for upward in (True, False):
            tables = sorted(tables, key=sum, reverse=upward)
            end = tables[:count]
            if count < len(tables):
                players = sorted((player for table in end for player in table), reverse=upward)
                again = neighbours(players, len(end[0]), meetings, width)
                tables[:count] = min(end, again, key=lambda drawn: _cost(drawn, meetings))
    return tables


def _cost(tables: Iterable[Table], meetings: Meetings) -> int:
    return sum(meetings.of_table(t) * FAULT + spread_cost(max(t) - min(t)) for t in tables)


def _mended(field: Field, tables: Tables, meetings: Meetings, chance: Chance) -> Tables:
    """The beam can't see that the last few players have all met. Near swaps first, then any."""
    _tighten(field, tables, meetings)
    if not any(map(meetings.of_table, tables)):
        return tables
    search = Search(field, [tables], Meetings(field, _REPEAT, _CLASH), chance)
    return search.run(min(_EFFORT_A_PAIR * field.count**2, _MOST_EFFORT))[0]


def _pass_turns_on(field: Field, tables: Tables, meetings: Meetings) -> None:
    """Rather than a repeat, a short table goes to the next player up who is just as due."""

    def repeats(*some: Table) -> int:
        return sum(meetings.of_table(table) // _REPEAT for table in some)

    table_of = {p: table for table in tables if len(table) == field.table_size for p in table}
    for short in (table for table in tables if len(table) < field.table_size):
        for seat in sorted(range(len(short)), key=short.__getitem__):
            player = short[seat]
            if player in field.fixed or not repeats(short):
                continue
            for other in sorted(table_of, reverse=True):
                if other in field.fixed or field.shorts[other] != field.shorts[player]:
                    continue
                full = table_of[other]
                before, at = repeats(short, full), full.index(other)
                short[seat], full[at] = other, player
                if repeats(short, full) < before:
                    table_of[player] = table_of.pop(other)
                    break
                short[seat], full[at] = player, other


def _tighten(field: Field, tables: Tables, meetings: Meetings) -> None:
    """Swap between nearby tables while that lowers the cost."""

    def improve(one: Table, other: Table) -> bool:
        before = _cost((one, other), meetings)
        for i, a in enumerate(one):
            for j, b in enumerate(other):
                if a in field.fixed or b in field.fixed:
                    continue
                one[i], other[j] = b, a
                spreads = spread_cost(max(one) - min(one)) + spread_cost(max(other) - min(other))
                if spreads < before and _cost((one, other), meetings) < before:
                    return True
                one[i], other[j] = a, b
        return False

    unsettled = {id(table) for table in tables}
    for _ in range(_MOST_PASSES):
        tables.sort(key=min)
        changed = set()
        for at, one in enumerate(tables):
            for other in tables[at + 1 : at + 1 + _NEARBY_TABLES]:
                pair = {id(one), id(other)}
                if len(one) == len(other) and pair & unsettled and improve(one, other):
                    changed |= pair
        if not (unsettled := changed):
            return
