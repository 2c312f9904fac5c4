"""Putting a stage's players into a request to the draw."""

from collections.abc import Sequence

from msgspec.structs import replace

from frame.phrases import phrase
from frame.refusals import Refused
from tournaments.domain.state import TournamentState
from tournaments.draws.request import Method, Player, Request
from tournaments.formats.base import Format


def players_of(state: TournamentState, entries: Sequence[int]) -> list[Player]:
    """A unit goes by the number of its first player, since names stay out of the ledger."""
    units: dict[object, str | None] = {None: None}
    entrants = [state.entrants[entry] for entry in entries]
    for each in sorted(entrants):
        units.setdefault(each.unit, f"u{each.number}")
    return [
        Player(str(e.number), units[e.unit], e.fixed_table, e.filler and state.revision > 1)
        for e in entrants
    ]


def playing(state: TournamentState, first: Sequence[int] = ()) -> list[int]:
    """Those who can be drawn, beginning with `first`; or a refusal if they are too few."""
    if len(active := state.active) >= 2:
        place = {entry: at for at, entry in enumerate(first)}
        return sorted(active, key=lambda entry: place.get(entry, len(first)))
    if state.regulations.check_in and len(state.field_of(state.stage_number)) > len(state.active):
        cause = phrase("Too few players are checked in to fill a table.")
    else:
        cause = phrase("There are too few players for a table. Enter more, or add fillers.")
    raise Refused("too_few_players", cause)


def request_for(
    stage_format: Format,
    entries: Sequence[int],
    seed: str,
    rounds: int = 1,
    method: Method = "schedule",
) -> Request:
    state = stage_format.state
    rules, seated = state.regulations, set(entries)
    size = min(rules.seats_in(state.stage), len(entries))
    if size not in state.table_sizes:
        cause = phrase(
            "These can't make a table by themselves: %(names)s. "
            "On the list of players, add fillers: %(count)s more.",
            names=state.named(entries),
            count=min(seats for seats in state.table_sizes if seats > size) - size,
        )
        raise Refused("too_few_players", cause)
    earlier = [each.seating for each in stage_format.history(state.next_round)]
    tables = (table.entries for seating in earlier for table in seating.tables)
    return Request(
        method=method,
        table_size=size,
        seed=seed,
        players=_with_tables_in_reach(players_of(state, entries), len(entries) // size),
        rounds=rounds,
        played=[[*map(str, table)] for table in tables if not seated.isdisjoint(table)],
        byes=[str(entry) for seating in earlier for entry in seating.byes if entry in seated],
        short_tables=rules.may_be_short(state.stage),
        apart=rules.teammates_apart,
    )


def _with_tables_in_reach(players: list[Player], tables: int) -> list[Player]:
    """Fixed tables beyond the last are numbered afresh, only to keep their players apart."""
    fixed = sorted({player.fixed_table for player in players if player.fixed_table})
    if not fixed or fixed[-1] <= tables:
        return players
    near = {number: place for place, number in enumerate(fixed[:tables], 1)}
    return [replace(p, fixed_table=near.get(p.fixed_table or 0)) for p in players]


def with_fillers(state: TournamentState, entries: Sequence[int], fillers: list[int]) -> list[int]:
    """With fillers, taken off `fillers`, as long as they leave nobody with a bye."""
    size = state.regulations.seats_in(state.stage)
    wanted = -len(entries) % size
    taken = min(wanted, len(fillers))
    shorts_do = state.regulations.may_be_short(state.stage) and (
        len(entries) + taken >= (wanted - taken) * (size - 1)
    )
    if taken < wanted and not shorts_do and len(entries) > size:
        taken = 0
    return [*entries, *(fillers.pop(0) for _ in range(taken))]
