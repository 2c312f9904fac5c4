"""Fields of players to draw, and what must hold of every draw."""

from collections import Counter

from tournaments.draws.drawing import draw
from tournaments.draws.quality import assess
from tournaments.draws.request import Player, Request


def field(count, clubs=0, fixed=None):
    return [
        Player(f"p{at}", f"club {at % clubs}" if clubs else None, (fixed or {}).get(at))
        for at in range(count)
    ]


def drawn(players, rounds=1, size=4, seed="1", method="schedule", **more):
    """The rounds and their quality, having checked that everybody is placed once in each."""
    request = Request(method, size, seed, players, rounds, **more)
    result = draw(request)
    assert len(result) == rounds
    sizes = {size, max(size - 1, 2)} if request.short_tables else {size}
    for each in result:
        placed = [player for table in each.tables for player in table] + each.byes
        assert sorted(placed) == sorted(player.id for player in players)
        assert {len(table) for table in each.tables} <= sizes
        assert len(each.byes) < size
    return result, assess(players, request.played, result)


def swiss_rounds(players, rounds, **more):
    """Round after round, with standings that never change."""
    result = []
    for _ in range(rounds):
        played = [table for each in result for table in each.tables]
        byes = [player for each in result for player in each.byes]
        result += drawn(players, method="swiss", played=played, byes=byes, **more)[0]
    return result


def widest_gap_in_turns(players, rounds, size=4):
    """The most byes and short tables that one player was ever ahead of another."""
    turns, widest = Counter({player.id: 0 for player in players}), 0
    for each in rounds:
        turns.update(each.byes)
        turns.update(player for table in each.tables if len(table) < size for player in table)
        widest = max(widest, max(turns.values()) - min(turns.values()))
    return widest


def table_numbers(player, rounds):
    return [n for each in rounds for n, table in enumerate(each.tables, 1) if player in table]
