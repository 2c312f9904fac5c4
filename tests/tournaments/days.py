"""Playing a tournament through its pages, with results chosen by the test."""

from gameplay.matches import queries as matches
from gameplay.models import Match
from tests.factories import draw, finish, state
from tests.web import submit, url
from tournaments.ranking.standings import standings

# By place at the table, for each size of table.
TOTALS = {2: [5, -5], 3: [7, 1, -8], 4: [9, 3, -4, -8]}


def press(client, name, tournament, form, /, *more, **fields):
    return submit(client, url(name, tournament.stream, *more), form=form, **fields)


def tables(tournament, number=0):
    """The entries at each table of a round, by default the last."""
    return [table.entries for table in state(tournament).rounds[number - 1].seating.tables]


def results(tournament, strength=lambda entry: -entry):
    """Finish the last round. By default the lower number wins."""
    for table, result in state(tournament).rounds[-1].tables:
        order = sorted(table.entries, key=strength, reverse=True)
        totals = [TOTALS[len(order)][order.index(entry)] for entry in table.entries]
        finish(Match.objects.get(stream=result.match), *totals)


def play(tournament, rounds=1, **more):
    for _ in range(rounds):
        draw(tournament)
        results(tournament, **more)


def rows(tournament, through=None):
    return {row.entrant.number: row for row in standings(state(tournament), through)}


def ranks(tournament, through=None):
    return {entry: row.rank for entry, row in rows(tournament, through).items()}


def match_of(tournament, entry, number=0):
    played = state(tournament).rounds[number - 1]
    table, result = next(pair for pair in played.tables if entry in pair[0].entries)
    return Match.objects.get(stream=result.match), table.entries


def correct(client, tournament, number, points, accept=True, reason="the sheet was misread"):
    """Give the players at one table other points in their match's one hand."""
    match, seated = match_of(tournament, next(iter(points)), number)
    address = url("correct", match.stream, matches.hands_of(match).get().id)
    fields = {f"points{seated.index(entry)}": value for entry, value in points.items()}
    page = submit(client, address, reason=reason, **fields)
    if accept and page.status_code == 409:
        sent = dict(page.context["sent"], accepts=page.context["consequences"].token)
        return submit(client, address, **sent)
    return page
