"""A plan in words: its timetable, and what it takes for granted. Pure."""

from collections.abc import Iterator
from itertools import groupby

from frame.phrases import Phrase, Translate, phrase
from gameplay.matches.regulations import DEPTHS
from tournaments.paperwork.timetable import TimetableRow
from tournaments.planning.needs import Needs
from tournaments.planning.planner import Plan, rounds_without_repeats
from tournaments.setup.staffing import PAPER, PLAYERS_A_REFEREE, TABLES_A_SCORER, phone_crews
from tournaments.setup.timing import HOUR, rounds_of, tables_for


def clock_time(minutes: int) -> str:
    return f"{minutes // HOUR}:{minutes % HOUR:02}"


def summary_of(plan: Plan) -> Phrase:
    last, rules = plan.timetable[-1], plan.regulations
    end: Phrase | str = clock_time(last.end)
    if last.day > 1:
        end = phrase("%(time)s on day %(day)s", time=end, day=last.day)
    return phrase(
        "Everybody plays %(rounds)s rounds, each of %(hands)s hands or %(minutes)s minutes. "
        "It ends at %(end)s.",
        rounds=plan.common_rounds,
        hands=rules.hands,
        minutes=rules.minutes,
        end=end,
    )


def timetable_rows(plan: Plan, translate: Translate) -> list[TimetableRow]:
    rows = []
    for day, slots in groupby(plan.timetable, lambda slot: slot.day):
        if plan.timetable[-1].day > 1:
            rows.append(TimetableRow("", phrase("Day %(number)s", number=day).say(translate)))
        for each in slots:
            span = f"{clock_time(each.start)}–{clock_time(each.end)}"
            rows.append(TimetableRow(span, each.name.say(translate)))
    return rows


def assumptions_of(plan: Plan, needs: Needs) -> list[Phrase]:
    return [*_seating(plan, needs), *_recording(plan, needs), *_times(plan, needs)]


def _seating(plan: Plan, needs: Needs) -> Iterator[Phrase]:
    sizes = tables_for(plan.regulations, needs.players)
    yield phrase("Tables of %(seats)s: %(count)s.", seats=needs.table_size, count=len(sizes))
    if short := sum(size < needs.table_size for size in sizes):
        yield phrase("Of those, with one player fewer: %(count)s.", count=short)
    if byes := needs.players - sum(sizes):
        yield phrase(
            "Players with a bye in each round, unless you add fillers: %(count)s.", count=byes
        )
    if len(sizes) > 1 and plan.common_rounds > rounds_without_repeats(needs) // 2:
        yield phrase("In a field of this size, some players may meet more than once.")


def _recording(plan: Plan, needs: Needs) -> Iterator[Phrase]:
    crew = plan.crew
    if crew.depth == PAPER:
        yield phrase(
            "The tables write on paper sheets, which take a minute each to type in. "
            "People who type, with you and the referees: %(count)s.",
            count=crew.people,
        )
    else:
        yield phrase(
            "The tables record “%(depth)s” on phones. "
            "Scorers: %(count)s. Tables for each of them: %(tables)s.",
            depth=DEPTHS[crew.depth],
            count=crew.scorers,
            tables=TABLES_A_SCORER[crew.depth],
        )
    if crew.referees:
        yield phrase(
            "A referee looks after %(players)s players. Referees besides you: %(count)s.",
            players=PLAYERS_A_REFEREE,
            count=crew.referees,
        )
    else:
        yield phrase("You are the referee.")
    tables = len(tables_for(plan.regulations, needs.players))
    crews = phone_crews(needs.game, needs.players, tables)
    for fuller in [each for each in crews if each.volunteers > needs.volunteers][-1:]:
        yield phrase(
            "Volunteers needed to record “%(depth)s”: %(count)s.",
            depth=DEPTHS[fuller.depth],
            count=fuller.volunteers,
        )


def _times(plan: Plan, needs: Needs) -> Iterator[Phrase]:
    yield phrase(
        "Minutes for a hand, as an estimate: %(minutes)s. When a round's time is up, "
        "the hand in progress is finished.",
        minutes=needs.minutes_a_hand,
    )
    yield phrase(
        "A break of %(minutes)s minutes between rounds is for that hand, results and new seats.",
        minutes=rounds_of(plan.regulations, needs.players, plan.crew)[0].pause,
    )
    if (days := plan.timetable[-1].day) < needs.hours.days:
        yield phrase("Days that it needs: only %(count)s.", count=days)
