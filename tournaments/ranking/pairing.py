"""Planning the next draw from the standings, making it, and checking that it still holds."""

from collections import Counter
from collections.abc import Callable, Sequence

from frame.phrases import phrase
from frame.refusals import Refused
from tournaments.domain.events import DrawnTable, RoundsDrawn, Seating, SlotRequest
from tournaments.domain.state import TournamentState
from tournaments.draws.drawing import draw
from tournaments.formats.base import DrawOrder, DrawPlan
from tournaments.formats.registry import format_of
from tournaments.formats.seatings import check_numbers, check_seating, numbered
from tournaments.ranking.standings import stage_tables


def plan_draw(
    state: TournamentState,
    seed: str,
    by_rating: Sequence[int] = (),
    seeds: Sequence[int] = (),
) -> DrawPlan:
    """`seeds` were chosen by hand, and come before those `by_rating`. Both are best first."""
    stage_format = format_of(state)
    table = stage_tables(state)[-1] if stage_format.needs_results and stage_format.rounds else []
    seeded = [*dict.fromkeys([*seeds, *by_rating])]
    return stage_format.plan(DrawOrder(seed, [row.entrant.number for row in table], seeded))


def check_seeds(state: TournamentState, seeds: Sequence[int]) -> None:
    if seeds and not format_of(state).takes_seeds():
        cause = phrase("Seeds are for a first round of Swiss, of groups or of a knockout.")
        raise Refused("bad_seeds", cause)
    check_numbers(state, seeds)
    if twice := [entry for entry, times in Counter(seeds).items() if times > 1]:
        cause = phrase("These are seeded twice: %(names)s.", names=state.named(twice))
        raise Refused("bad_seeds", cause)
    if absent := sorted(set(seeds) - set(state.active)):
        cause = phrase("These are not playing this round: %(names)s.", names=state.named(absent))
        raise Refused("bad_seeds", cause)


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
    stage_format = format_of(state)
    is_right = is_right and bool(drawn.rating_order) == stage_format.draws_by_rating()
    if stage_format.needs_results:
        plan = plan_draw(state, draft.seed, drawn.rating_order, drawn.seeds)
        same_order = not plan.uses_results or draft.by_hand or plan.lots == drawn.lots
        is_right = is_right and same_order and plan.layout == drawn.layout
    else:
        is_right = is_right and stage_format.fits(drawn.layout)
    if not is_right:
        cause = phrase("The standings or the regulations have changed since the draw. Draw again.")
        raise Refused("outdated_draft", cause)


def seatings_for(
    state: TournamentState, plan: DrawPlan, progress: Callable[[int, int], None]
) -> list[Seating]:
    return [
        Seating(numbered(state, seating.tables), [*seating.byes, *plan.byes])
        for seating in drawn_from(plan.lots, progress)
    ]


def drawn_from(lots: Sequence[SlotRequest], progress: Callable[[int, int], None]) -> list[Seating]:
    """The requests' tables side by side, not numbered yet."""
    seatings = [Seating([], []) for _ in range(lots[0].request.rounds if lots else 1)]
    for place, lot in enumerate(lots):

        def report(done: int, total: int, place: int = place) -> None:
            progress(100 * place + 100 * done // total, 100 * len(lots))

        for seating, drawn in zip(seatings, draw(lot.request, report), strict=True):
            seating.tables.extend(
                DrawnTable(0, [*map(int, table)], lot.slot) for table in drawn.tables
            )
            seating.byes.extend(map(int, drawn.byes))
    return seatings
