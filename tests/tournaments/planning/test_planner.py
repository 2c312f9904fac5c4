"""Whatever is proposed fits the hours and the volunteers, and can be drawn."""

from datetime import time
from decimal import Decimal
from itertools import pairwise
from math import ceil

import pytest
from hypothesis import given, reject, settings
from hypothesis import strategies as st
from msgspec import to_builtins
from msgspec.structs import replace

from frame.refusals import Refused
from gameplay.rules.registry import GAMES
from tournaments.draws.brackets import plan_bracket
from tournaments.draws.drawing import draw
from tournaments.draws.limits import check_request
from tournaments.draws.request import Player, Request
from tournaments.formats.regulations import regulations_from
from tournaments.paperwork.models import TEXTS
from tournaments.paperwork.timetable import read_timetable, write_timetable
from tournaments.planning.needs import needs_from
from tournaments.planning.next_title import next_title
from tournaments.planning.planner import plans_for
from tournaments.planning.wording import assumptions_of, timetable_rows

TABLES_A_SCORER = {"moves": 1, "winning_hand": 2, "points": 4}


@st.composite
def requests(draw):
    game = draw(st.sampled_from([*GAMES.values()]))
    seats = draw(st.none() | st.sampled_from(game.seats))
    fewest, start = seats or min(game.seats), draw(st.integers(0, 21))
    return {
        "game": game.id,
        "players": draw(st.integers(fewest, 70) | st.integers(fewest, 4096)),
        "volunteers": draw(st.integers(0, 20) | st.integers(0, 300)),
        "start": time(start, draw(st.sampled_from([0, 7, 30]))),
        "hours": Decimal(draw(st.integers(1, 4 * min(16, 23 - start)))) / 4,
        "days": draw(st.sampled_from([1, 1, 2, 3, 7])),
        "table_size": seats,
        "minutes_a_hand": draw(st.none() | st.integers(1, 30)),
    }


@settings(max_examples=200)
@given(requests())
def test_every_plan_fits_and_can_be_drawn(asked):
    needs, players = needs_from(**asked), asked["players"]
    opens = 60 * asked["start"].hour + asked["start"].minute
    try:
        plans = plans_for(needs)
    except Refused as refusal:
        if refusal.code != "nothing_fits":
            raise
        reject()
    assert 1 <= len({repr(plan.regulations) for plan in plans}) == len(plans) <= 3
    for plan in plans:
        rules, slots, crew = plan.regulations, plan.timetable, plan.crew
        assert regulations_from(to_builtins(rules)) == rules
        assert all(opens <= s.start < s.end <= opens + 60 * asked["hours"] for s in slots)
        assert all((a.day, a.end) <= (b.day, b.start) for a, b in pairwise(slots))
        assert (slots[0].kind, slots[-1].kind) == ("check_in", "ceremony")
        assert slots[-1].day <= asked["days"]
        rounds = [each for each in slots if each.kind == "round"]
        assert len(rounds) == sum(rounds_in(stage, rules) for stage in rules.stages)
        assert {each.end - each.start for each in rounds} == {rules.minutes}
        assert rules.minutes >= rules.hands * needs.minutes_a_hand
        assert all(b.start - a.end >= 10 for a, b in pairwise(rounds) if a.day == b.day)
        assert all((stage.players or 0) <= players for stage in rules.stages)
        assert crew.referees + crew.scorers <= asked["volunteers"]
        assert 64 * (crew.referees + 1) >= players
        rows = timetable_rows(plan, str)
        assert read_timetable(text := write_timetable(rows)) == rows
        assert len(text) <= TEXTS["schedule"]
        assert all(each.say() for each in assumptions_of(plan, needs))
    tables = first_round(plans[0].regulations, players)
    assert all(len(table) in needs.game.seats for table in tables)
    if rules.depth != "paper" and tables:
        assert crew.scorers >= ceil(len(tables) / TABLES_A_SCORER[rules.depth])


def rounds_in(stage, rules):
    if stage.kind == "knockout":
        return len(plan_bracket(stage.players, rules.table_size, stage.advance))
    return stage.rounds


def first_round(rules, players):
    """A large field is only checked against the draw's limits, which takes no time."""
    field = [Player(str(number)) for number in range(players)]
    first = rules.stages[0]
    request = Request(
        method="schedule",
        table_size=rules.table_size,
        seed="seed",
        players=field,
        rounds=first.rounds,
        short_tables=rules.may_be_short(first),
    )
    check_request(request)
    return draw(replace(request, rounds=1))[0].tables if players <= 70 else []


def plans(players, hours, volunteers, **more):
    return plans_for(needs_from("daer", players, Decimal(hours), volunteers, **more))


def test_more_volunteers_record_more():
    depths = [plans(48, 8, volunteers)[0].regulations.depth for volunteers in (0, 2, 3, 6, 11, 12)]

    assert depths == ["paper", "paper", "points", "winning_hand", "winning_hand", "moves"]


def test_only_a_day_that_spans_a_meal_has_one():
    def meals(hours, start):
        timetable = plans(64, hours, 16, start=time(start))[0].timetable
        return [
            (each.name.say(), each.end - each.start) for each in timetable if each.kind == "meal"
        ]

    assert meals(4, 8) == meals(4, 14) == meals(3, 19) == []
    assert meals(8, 9) == [("Lunch", 60)]
    assert meals(13, 9) == [("Lunch", 60), ("Supper", 60)]


def test_when_nothing_fits_it_says_what_would():
    with pytest.raises(Refused, match=r"take 2\.5 hours"):
        plans(32, 1, 2)
    with pytest.raises(Refused, match=r"besides you: 8\. Or take at most 256"):
        plans(550, 8, 3)

    assert plans(32, "2.5", 2)
    assert plans(550, 8, 8)
    assert plans(256, 8, 3)


@pytest.mark.parametrize(
    ("title", "following"),
    [
        ("首届重阳杯", "第二届重阳杯"),
        ("2025年第九届大贰赛", "2026年第十届大贰赛"),
        ("2019 第 19 届", "2026 第 20 届"),
        ("第十九届", "第二十届"),
        ("Autumn Open", "Autumn Open"),
    ],
)
def test_the_next_editions_name(title, following):
    assert next_title(title, 2026) == following
