"""Several rounds at once: a design where one fits, and a search for everything else."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from itertools import combinations
from math import comb

from gameplay.rules.chance import Chance
from tournaments.draws.design_fitting import designed
from tournaments.draws.field import Field, Tables
from tournaments.draws.meetings import Meetings
from tournaments.draws.rotation import Pool, Rotation
from tournaments.draws.search import Search

# Team-mates are kept apart even at the price of repeats.
_REPEAT, _CLASH = 1, 5000
_TABLES_TRIED = 24
_EFFORT_A_SEAT_AND_PLAYER, _MOST_EFFORT = 500, 3_000_000


def draw_schedule(
    field: Field, rounds: int, chance: Chance, report: Callable[[int, int], None]
) -> list[Tables]:
    floor = _lowest_cost(field, rounds)
    starts = []
    for opening in designed(field, rounds, chance):
        starts.append(_completed(field, opening, rounds, chance))
        if starts[-1][0] <= floor:
            return starts[-1][1]
    # A design that doesn't quite fit can be mended, but a fresh start sometimes does better.
    starts = [*sorted(starts)[:1], _completed(field, [], rounds, chance)]
    effort = min(_EFFORT_A_SEAT_AND_PLAYER * field.count**2 * rounds, _MOST_EFFORT)
    uneven = field.count % field.table_size > 0
    results = []
    for at, (_, start) in enumerate(starts):
        search = Search(field, start, Meetings(field, _REPEAT, _CLASH), chance)
        found = search.run(effort, floor, uneven, partial(_report_share, report, at, len(starts)))
        if search.cost <= floor:
            return found
        results += [start, found]
    return min(results, key=partial(_faults, field))


def _report_share(
    report: Callable[[int, int], None], at: int, searches: int, done: int, total: int
) -> None:
    report(at * total + done, searches * total)


def _completed(
    field: Field, opening: list[Tables], rounds: int, chance: Chance
) -> tuple[int, list[Tables]]:
    """The opening and then rounds dealt one by one, with what they all cost."""
    meetings, rotation = Meetings(field, _REPEAT, _CLASH), Rotation(field)
    # The largest clubs sit down first, while there is still a table for each member.
    clubs = sorted(chance.shuffled(field.clubs), key=len, reverse=True)
    urgency = {player: at for at, members in enumerate(clubs) for player in members}
    cost, drawn = 0, list(opening)
    for number in range(rounds):
        if number == len(drawn):
            # A fixed player can't be fitted into a later turn as freely, so takes an early one.
            order = sorted(chance.shuffled(range(field.count)), key=lambda p: p not in field.fixed)
            drawn.append([])
            for pool in rotation.pools(order):
                waiting = sorted(
                    chance.shuffled(pool.free), key=lambda p: urgency.get(p, len(clubs))
                )
                drawn[-1] += _dealt(pool._replace(free=waiting), meetings, chance)
        cost += meetings.add(drawn[number])
        rotation.note(drawn[number])
    return cost, drawn


def _dealt(pool: Pool, meetings: Meetings, chance: Chance) -> Tables:
    """A seat at every table, then the next: each player takes the cheapest of a few tables."""
    count = (len(pool.free) + sum(map(len, pool.begun))) // pool.size
    tables = pool.begun + [[] for _ in range(count - len(pool.begun))]
    waiting = iter(pool.free)
    for seat in range(pool.size):
        vacant = chance.shuffled(table for table in tables if len(table) == seat)
        while vacant:
            player = next(waiting)
            cost_of = meetings.costs[player].__getitem__
            lowest, best = 1 << 30, 0
            for at in range(len(vacant) - 1, max(len(vacant) - _TABLES_TRIED, 0) - 1, -1):
                if (cost := sum(map(cost_of, vacant[at]))) < lowest:
                    lowest, best = cost, at
                    if not cost:
                        break
            vacant.pop(best).append(player)
    return chance.shuffled(tables)


def _lowest_cost(field: Field, rounds: int) -> int:
    """No schedule costs less, so the search may stop here."""
    if not field.sizes:
        return 0
    clashes = rounds * sum(_pairs_when_even(len(club), len(field.sizes)) for club in field.clubs)
    if sum(field.sizes) < field.count:
        clashes = 0
    pairs = comb(field.count, 2)
    if not clashes and not field.played:
        pairs -= sum(comb(len(club), 2) for club in field.clubs)
    meetings = rounds * sum(comb(size, 2) for size in field.sizes)
    repeats = _pairs_when_even(meetings, pairs) if pairs else 0
    return clashes * _CLASH + repeats * _REPEAT


def _pairs_when_even(things: int, places: int) -> int:
    each, more = divmod(things, places)
    return places * comb(each, 2) + more * each


def _faults(field: Field, rounds: list[Tables]) -> tuple[int, int, int]:
    """Clashes, then repeats, then how unevenly the repeats fall."""
    club = {player: at for at, members in enumerate(field.clubs) for player in members}
    tables = [*field.played, *(table for tables in rounds for table in tables)]
    met = Counter(pair for table in tables for pair in combinations(sorted(table), 2))
    clashes = sum(count for (a, b), count in met.items() if club.get(a, -1) == club.get(b, -2))
    return clashes, met.total() - len(met), sum(count**2 for count in met.values())
