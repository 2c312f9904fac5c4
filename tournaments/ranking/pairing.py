"""What to ask the draw for the next round, under each kind of stage."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from frame.phrases import phrase
from frame.refusals import Refused
from tournaments.domain.events import Layout, Lot, RoundsDrawn, Seating, Table
from tournaments.domain.regulations import BY_RESULTS
from tournaments.domain.state import Round, TournamentState
from tournaments.draws.drawing import draw
from tournaments.draws.field import table_sizes
from tournaments.draws.groups import snake, split_into_groups
from tournaments.draws.request import Player, Request
from tournaments.formats import bracket
from tournaments.formats.seatings import check_seating, numbered
from tournaments.ranking.cuts import rounds_left
from tournaments.ranking.standings import stage_tables


class DrawPlan(NamedTuple):
    """All that decides a draw."""

    lots: list[Lot]
    layout: Layout
    # Those with nobody to play: in a knockout, or alone in their group.
    byes: list[int]
    uses_results: bool


def plan_draw(
    state: TournamentState, seed: str, ratings: Mapping[int, int] | None = None
) -> DrawPlan:
    """`ratings` are by entry, for a draw that is seeded."""
    if ratings:
        by_rating = sorted(state.entrants, key=lambda entry: -ratings.get(entry, 0))
        state = replace(state, entrants={entry: state.entrants[entry] for entry in by_rating})
    kind, active = state.stage.kind, state.active
    if len(active) < 2 and not (kind == "knockout" and state.rounds_in(state.stage_number)):
        raise too_few(state)
    if kind == "knockout":
        return _knockout(state, seed)
    if kind == "groups":
        return _groups(state, seed)
    if kind == "final" and len(active) > state.regulations.table_size:
        cause = phrase("%(count)s players don't fit at one final table.", count=len(active))
        raise Refused("too_many_players", cause)
    # Before any result there is no order to go by, so Swiss begins by lot or by rating.
    by_standing = kind == "swiss" and bool(state.rounds)
    if by_standing and state.rounds_in(state.stage_number):
        playing = set(active)
        active = [r.entrant.number for r in stage_tables(state)[-1] if r.entrant.number in playing]
    rounds = 1 if kind == "swiss" else rounds_left(state)
    players = _completed(state, active, state.fillers)
    if ratings:
        players = _spread_over_tables(state, players)
    method: Literal["schedule", "swiss"] = "swiss" if by_standing or ratings else "schedule"
    request = _request(state, method, players, seed, rounds)
    return DrawPlan([Lot(1, request)], Layout(), [], by_standing)


def check_draft(state: TournamentState, drawn: RoundsDrawn) -> None:
    """Refuse a draft that the field, the standings or the regulations have left behind."""
    draft, rules, stage = state.drafts[0], state.regulations, state.stage
    check_seating(state, draft)
    is_right = all(
        (asked.table_size, asked.short_tables, asked.apart)
        == (
            min(rules.seats_in(stage), len(asked.players)),
            rules.may_be_short(stage),
            rules.teammates_apart,
        )
        for asked in (lot.request for lot in drawn.lots)
    )
    is_right = is_right and bool(drawn.ratings) == state.draws_by_rating
    if stage.kind in BY_RESULTS:
        order = plan_draw(state, draft.seed, drawn.ratings)
        same_order = not order.uses_results or draft.by_hand or order.lots == drawn.lots
        is_right = is_right and same_order and order.layout == drawn.layout
    elif (
        drawn.layout.bracket or len(drawn.layout.groups) != (stage.kind == "groups") * stage.groups
    ):
        is_right = False
    if not is_right:
        cause = phrase("The standings or the regulations have changed since the draw. Draw again.")
        raise Refused("outdated_draft", cause)


def seatings_for(
    state: TournamentState, order: DrawPlan, progress: Callable[[int, int], None]
) -> list[Seating]:
    return [
        Seating(numbered(state, seating.tables), [*seating.byes, *order.byes])
        for seating in drawn_from(order.lots, progress)
    ]


def drawn_from(lots: Sequence[Lot], progress: Callable[[int, int], None]) -> list[Seating]:
    """The lots' tables side by side, not numbered yet."""
    seatings = [Seating([], []) for _ in range(lots[0].request.rounds if lots else 1)]
    for place, lot in enumerate(lots):

        def report(done: int, total: int, place: int = place) -> None:
            progress(100 * place + 100 * done // total, 100 * len(lots))

        for seating, drawn in zip(seatings, draw(lot.request, report), strict=True):
            seating.tables.extend(Table(0, [*map(int, table)], lot.slot) for table in drawn.tables)
            seating.byes.extend(map(int, drawn.byes))
    return seatings


def history(state: TournamentState, number: int, stage: int) -> list[Round]:
    """The rounds whose meetings round `number` tries to avoid."""
    kind, earlier = state.regulations.stages[stage].kind, state.rounds[: number - 1]
    if kind == "knockout":
        return []
    return earlier if kind == "swiss" else [each for each in earlier if each.stage == stage]


def players_of(state: TournamentState, entries: Sequence[int]) -> list[Player]:
    """A unit goes by the number of its first player, since names stay out of the ledger."""
    units: dict[object, str | None] = {None: None}
    entrants = [state.entrants[entry] for entry in entries]
    for each in sorted(entrants):
        units.setdefault(each.unit, f"u{each.number}")
    return [Player(str(each.number), units[each.unit], each.fixed_table) for each in entrants]


def too_few(state: TournamentState) -> Refused:
    if state.regulations.check_in and len(state.field_of(state.stage_number)) > len(state.active):
        cause = phrase("Too few players are checked in to fill a table.")
    else:
        cause = phrase("There are too few players for a table. Enter more, or add fillers.")
    return Refused("too_few_players", cause)


def _request(
    state: TournamentState,
    method: Literal["schedule", "swiss"],
    entries: Sequence[int],
    seed: str,
    rounds: int,
) -> Request:
    rules, playing = state.regulations, set(entries)
    size = min(rules.seats_in(state.stage), len(entries))
    if size not in state.table_sizes:
        cause = phrase(
            "These can't make a table by themselves: %(names)s. "
            "On the list of players, add fillers: %(count)s more.",
            names=state.named(entries),
            count=min(seats for seats in state.table_sizes if seats > size) - size,
        )
        raise Refused("too_few_players", cause)
    earlier = [each.seating for each in history(state, state.next_round, state.stage_number)]
    tables = (table.entries for seating in earlier for table in seating.tables)
    return Request(
        method=method,
        table_size=size,
        seed=seed,
        players=_with_tables_in_reach(players_of(state, entries), len(entries) // size),
        rounds=rounds,
        played=[[*map(str, table)] for table in tables if not playing.isdisjoint(table)],
        byes=[str(entry) for seating in earlier for entry in seating.byes if entry in playing],
        short_tables=rules.may_be_short(state.stage),
        apart=rules.teammates_apart,
    )


def _with_tables_in_reach(players: list[Player], tables: int) -> list[Player]:
    """Fixed tables beyond the last are numbered afresh, only to keep their players apart."""
    fixed = sorted({player.fixed_table for player in players if player.fixed_table})
    if not fixed or fixed[-1] <= tables:
        return players
    near = {number: place for place, number in enumerate(fixed[:tables], 1)}
    return [Player(p.id, p.club, near.get(p.fixed_table or 0)) for p in players]


def _completed(state: TournamentState, entries: Sequence[int], fillers: list[int]) -> list[int]:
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


def _spread_over_tables(state: TournamentState, by_seed: Sequence[int]) -> list[int]:
    """Swiss seats neighbours together, so list tables of equal strength one after another."""
    rules = state.regulations
    size = min(rules.seats_in(state.stage), len(by_seed))
    sizes = table_sizes(len(by_seed), size, rules.may_be_short(state.stage))
    tables = [table for band in snake(sizes) for table in band]
    seated = sorted(range(len(tables)), key=tables.__getitem__)
    return [*(by_seed[seed] for seed in seated), *by_seed[len(tables) :]]


def _groups(state: TournamentState, seed: str) -> DrawPlan:
    earlier, active = state.rounds_in(state.stage_number), state.active
    if earlier:
        groups = [list(group) for group in earlier[-1].layout.groups]
        grouped = {entry for group in groups for entry in group}
        for late in (entry for entry in active if entry not in grouped):
            min(groups, key=lambda group: sum(map(state.may_play, group))).append(late)
    else:
        split = split_into_groups(
            players_of(state, active), state.stage.groups, state.regulations.table_size
        )
        groups = [[*map(int, group)] for group in split]
    fillers, rounds = state.fillers, rounds_left(state)
    lots, byes = [], []
    for slot, group in enumerate(groups, 1):
        left = [entry for entry in group if state.may_play(entry)]
        if len(left) < 2:
            byes += left
        else:
            players = _completed(state, left, fillers)
            lots.append(Lot(slot, _request(state, "schedule", players, f"{seed}/{slot}", rounds)))
    return DrawPlan(lots, Layout(groups), byes, uses_results=False)


def _knockout(state: TournamentState, seed: str) -> DrawPlan:
    earlier = state.rounds_in(state.stage_number)
    layout = bracket.layout_of(state, state.stage_number, earlier)
    columns = bracket.filled_in(state, layout, earlier)
    fillers, lots, byes = state.fillers, [], list(_resting(state, columns[len(earlier) + 1 :]))
    for slot, box in enumerate(columns[len(earlier)], 1):
        present = [entry for entry in box.earned if entry and state.may_play(entry)]
        if len(present) <= max(bracket.advancing_from(layout, len(earlier) + 1, slot), 1):
            byes += present
            continue
        while len(present) not in state.table_sizes and fillers:
            present.append(fillers.pop(0))
        lots.append(Lot(slot, _request(state, "schedule", present, f"{seed}/{slot}", 1)))
    return DrawPlan(lots, layout, byes, uses_results=bool(earlier))


def _resting(
    state: TournamentState, later: Sequence[Sequence[bracket.BracketTable]]
) -> Iterator[int]:
    """Those who already have a seat in a later round."""
    earned = (entry for column in later for box in column for entry in box.earned)
    return (entry for entry in earned if entry and state.may_play(entry))
