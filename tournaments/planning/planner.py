"""The formats that fit an organizer's players, hours and volunteers. Pure."""

from collections.abc import Callable, Iterator
from math import ceil, log2
from typing import NamedTuple

from msgspec.structs import replace

from frame.phrases import Phrase, phrase
from frame.refusals import Refused
from tournaments.domain.regulations import MOST_HANDS, Regulations, Stage
from tournaments.formats.regulations import regulations_from
from tournaments.planning.needs import MIDNIGHT, MOST_HOURS, Needs
from tournaments.setup.staffing import PLAYERS_A_REFEREE, Crew, best_crew, referees_for
from tournaments.setup.timing import HOUR, Hours, Slot, in_fives, tables_for, timetable_for

MOST_PLANS = 3
FEWEST_ROUNDS, _MOST_ROUNDS = 2, 15
# A match is usually 50 minutes, and may be from half to twice that.
_USUAL_MINUTES = 50
_MATCH_MINUTES = (25, 40, 50, 75, 100)
# With no more tables than this, neighbours in the standings have met after a round or two.
_FEW_TABLES = 4
_CRITERIA_OF_SWISS = ["match_points", "opponents", "hand_points", "best_match", "lots"]


class Shape(NamedTuple):
    """A format, before its rounds are counted."""

    id: str
    name: Phrase
    advantage: Phrase
    first_kind: str
    # Given the table size, the stages after the first.
    ending: Callable[[int], list[Stage]] = lambda seats: []


class Plan(NamedTuple):
    shape: Shape
    regulations: Regulations
    crew: Crew
    timetable: list[Slot]

    @property
    def common_rounds(self) -> int:
        """Those that everybody plays."""
        return self.regulations.stages[0].rounds


def _final(seats: int) -> list[Stage]:
    return [Stage("final", players=seats, carry="none")]


def _semi_finals(seats: int) -> list[Stage]:
    return [Stage("knockout", players=2 * seats, advance=seats // 2, carry="none")]


_HAS_A_FINAL = phrase("The best play a final that the others can watch.")
SWISS = Shape(
    "swiss",
    phrase("Swiss rounds"),
    phrase("Everybody plays to the end, against those with a like score."),
    "swiss",
)
SWISS_AND_FINAL = Shape(
    "swiss_final", phrase("Swiss rounds and a final"), _HAS_A_FINAL, "swiss", _final
)
SWISS_AND_KNOCKOUT = Shape(
    "swiss_knockout",
    phrase("Swiss rounds, semi-finals and a final"),
    phrase("Twice as many players still have a chance after the Swiss rounds."),
    "swiss",
    _semi_finals,
)
FIXED = Shape(
    "fixed",
    phrase("Fixed schedule"),
    phrase("Every seat is known from the start, so no round waits for a draw."),
    "schedule",
)
FIXED_AND_FINAL = Shape(
    "fixed_final", phrase("A fixed schedule and a final"), _HAS_A_FINAL, "schedule", _final
)
SHORTER = Shape(
    "shorter",
    phrase("A shorter fixed schedule"),
    phrase("It ends sooner, with time to spare."),
    "schedule",
)
SHAPES = (SWISS, SWISS_AND_FINAL, SWISS_AND_KNOCKOUT, FIXED, FIXED_AND_FINAL, SHORTER)


def plans_for(needs: Needs) -> list[Plan]:
    """The best first. Refused, with what it would take, if nothing fits."""
    crew = _crew(needs)
    fitting = [plan for shape in _shapes(needs) if (plan := _best(shape, needs, crew, needs.hours))]
    if not fitting:
        raise Refused("nothing_fits", _time_lacking(needs, crew))
    # A final is worth its time only once everybody has had a fair number of rounds.
    fair = min(4, _enough_rounds(needs))
    plans = sorted(fitting, key=lambda p: len(p.regulations.stages) > 1 and p.common_rounds < fair)
    last = plans[0].timetable[-1]
    sooner = Hours(needs.hours.start, (last.end - needs.hours.start) * 3 // 4, last.day)
    if len(plans) < MOST_PLANS and (shorter := _best(SHORTER, needs, crew, sooner)):
        plans += [shorter] if all(shorter.regulations != p.regulations for p in plans) else []
    return plans[:MOST_PLANS]


def plan_named(needs: Needs, shape: str | None) -> Plan:
    """Without a name, the best."""
    plans = plans_for(needs)
    for plan in plans:
        if shape in (None, plan.shape.id):
            return plan
    cause = phrase("The plans that fit are: %(plans)s.", plans=[each.shape.id for each in plans])
    raise Refused("no_such_plan", cause)


def rounds_without_repeats(needs: Needs) -> int:
    """No draw can do better, and in a small field most do worse."""
    return (needs.players - 1) // (needs.table_size - 1)


def _crew(needs: Needs) -> Crew:
    tables = len(tables_for(Regulations(needs.game.id, table_size=needs.table_size), needs.players))
    if crew := best_crew(needs.game, needs.players, tables, needs.volunteers):
        return crew
    cause = phrase(
        "Nothing fits. %(players)s players need a referee for every %(each)s, even with paper "
        "sheets. Volunteers needed besides you: %(count)s. Or take at most %(most)s players.",
        players=needs.players,
        each=PLAYERS_A_REFEREE,
        count=referees_for(needs.players),
        most=(needs.volunteers + 1) * PLAYERS_A_REFEREE,
    )
    raise Refused("nothing_fits", cause)


def _shapes(needs: Needs) -> list[Shape]:
    tables = needs.players / needs.table_size
    if tables <= _FEW_TABLES:
        return [FIXED, FIXED_AND_FINAL] if tables >= 2 else [FIXED]
    # Two tables can only send on half their players each, and at most two.
    has_semi_finals = needs.hours.days > 1 and needs.table_size in (2, 4)
    return [*([SWISS_AND_KNOCKOUT] if has_semi_finals else []), SWISS_AND_FINAL, SWISS, FIXED]


def _enough_rounds(needs: Needs) -> int:
    """To tell the best from the lucky."""
    return min(max(3, ceil(log2(needs.players))), 7)


def _best(shape: Shape, needs: Needs, crew: Crew, hours: Hours) -> Plan | None:
    def merit(plan: Plan) -> float:
        """The time at the table, less for too few rounds and for matches of an unusual length."""
        rounds, minutes = plan.common_rounds, plan.regulations.minutes or 0
        # A short match is mostly luck, which is worse than a long one's being tiring.
        usualness = 1 - max((_USUAL_MINUTES - minutes) / 60, (minutes - _USUAL_MINUTES) / 200)
        return rounds * minutes * min(1, rounds / _enough_rounds(needs)) * usualness

    return max(_fitting(shape, needs, crew, hours), key=merit, default=None)


def _fitting(shape: Shape, needs: Needs, crew: Crew, hours: Hours) -> Iterator[Plan]:
    most = min(5 + 4 * hours.days, max(4 * hours.days, rounds_without_repeats(needs)), _MOST_ROUNDS)
    for hands in _match_lengths(needs):
        rules = regulations_from(
            {
                "game": needs.game.id,
                "table_size": needs.table_size,
                "hands": hands,
                "minutes": in_fives(hands * needs.minutes_a_hand),
                "depth": crew.depth,
                "check_in": True,
                **(
                    {"criteria": _CRITERIA_OF_SWISS} if shape.first_kind == SWISS.first_kind else {}
                ),
            }
        )
        for rounds in range(FEWEST_ROUNDS, most + 1):
            stages = [Stage(shape.first_kind, rounds), *shape.ending(needs.table_size)]
            rules = replace(rules, stages=stages)
            if not (timetable := timetable_for(rules, needs.players, crew, hours)):
                break
            yield Plan(shape, rules, crew, timetable)


def _match_lengths(needs: Needs) -> list[int]:
    """In hands, as many for each seat."""
    seats = needs.table_size
    laps = (round(minutes / (seats * needs.minutes_a_hand)) for minutes in _MATCH_MINUTES)
    return sorted({seats * min(max(each, 1), MOST_HANDS // seats) for each in laps})


def _time_lacking(needs: Needs, crew: Crew) -> Phrase:
    given = needs.hours
    most = min(MOST_HOURS * HOUR, MIDNIGHT - given.start)
    for minutes in range(given.minutes // 30 * 30 + 30, most + 1, 30):
        if any(_fitting(FIXED, needs, crew, given._replace(minutes=minutes))):
            return phrase(
                "Nothing fits. The check-in, two short rounds and the prize-giving take "
                "%(hours)s hours a day for %(players)s players.",
                hours=f"{minutes / HOUR:g}",
                players=needs.players,
            )
    return phrase("Nothing fits: even two short rounds would not end in time. Start earlier.")
