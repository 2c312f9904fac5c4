"""Invented tournaments with what is awkward on paper: long names, byes, short tables, penalties."""

import random
from datetime import date
from unittest import mock

from ledger.store import SYSTEM
from tests.factories import AccountFactory, ClubFactory, TournamentFactory, draw, state, system
from tests.tournaments.days import results
from tournaments.entries import commands, penalties, substitutes, withdrawals
from tournaments.hall import commands as hall
from tournaments.paperwork.chosen_awards import give_award
from tournaments.paperwork.commands import set_particulars, set_prizes
from tournaments.paperwork.prizes import Prize
from tournaments.ranking.cuts import rounds_left, shortlist
from tournaments.rounds import cuts
from tournaments.setup import commands as setup

TITLE = "虚构县第十二届“金秋杯”中老年大贰比赛暨乡镇邀请赛"
LONG_NAMES = [
    "虚构的长名字·用来试排版·甲乙丙丁",
    "Invented Featherstonehaugh-Cholmondeley of Nowhere",
    "最" + "长" * 48 + "名",
]
LONG_UNITS = ["虚构县老年人体育协会棋牌专项委员会城关镇分会第一代表队", "最" + "长" * 98 + "队"]
PARTICULARS = {
    "organizers": "主办单位：虚构县体育局\n承办单位：虚构县老年人体育协会",
    "first_day": date(2026, 10, 17),
    "last_day": date(2026, 10, 18),
    "place": "虚构县文化馆二楼大厅",
    "referees": "裁判长：虚构甲\n副裁判长：虚构乙\n裁判员：虚构丙、虚构丁、虚构戊",
    "schedule": "10月17日\n8:30 开幕式\n9:00–9:50 第一轮\n10:00–10:50 第二轮\n10月18日 16:00 颁奖",
    "notices": "请佩戴参赛证，提前十分钟入座。\n本册中的单位和人名均为虚构。",
}
PRIZES = [
    Prize("一等奖", share=5),
    Prize("二等奖", share=10),
    Prize("女子组优胜奖", count=2, eligible="female"),
    Prize("寿星奖", count=1, min_age=75),
    Prize("团体奖", count=3, eligible="teams"),
]
SMALL = {
    "short_tables": False,
    "stages": [{"kind": "schedule", "rounds": 3}, {"kind": "final", "carry": "half"}],
}
LARGE = {
    "hands": 16,
    "criteria": ["match_points", "hand_points", "best_match", "first_places", "opponents"],
    "stages": [
        {"kind": "groups", "groups": 6, "rounds": 1},
        {"kind": "knockout", "players": 14, "advance": 2, "carry": "none"},
    ],
}


def entered(club, players, **regulations):
    tournament = TournamentFactory(club=club, title=TITLE, players=0, **regulations)
    plain = [
        f"{a}{b}{c}"
        for c in ("", "子", "丑")
        for b in "甲乙丙丁戊"
        for a in "曾赵钱孙李周吴单王冯陈仇安欧"
    ]
    units = [*LONG_UNITS, *(f"{a}{b}镇" for b in "山河溪桥" for a in "梅兰竹菊松柏荷桂")]
    rows = [
        {
            "name": name,
            "unit": units[n % (players // 6 + 1)],
            "sex": "female" if n % 3 else "male",
            "birth_year": 1945 + n % 30,
        }
        for n, name in enumerate([*LONG_NAMES, *plain][:players])
    ]
    commands.enter_people(system(), tournament.stream, rows)
    set_particulars(SYSTEM, tournament.stream, PARTICULARS)
    set_prizes(SYSTEM, tournament.stream, PRIZES)
    return tournament


def play_out(tournament):
    stream, chance = tournament.stream, random.Random(0)
    substitutes.substitute(system(), stream, 5, "替补己", 2, 2)
    penalties.penalise(system(), stream, 6, "lateness", 1, "not for print", minutes=5)
    while rounds_left(now := state(tournament)) > 0 or now.next_stage:
        if rounds_left(now) <= 0:
            listed = shortlist(now, now.stage_number + 1)
            cuts.make_cut(system(), stream, now.stage_number + 1, listed.due[: listed.places])
        draw(tournament)
        strength = {entry: chance.random() + (entry <= 3) for entry in now.entrants}
        results(tournament, strength.get)
    setup.finish_tournament(system(), stream)
    give_award(system(), stream, "体育道德风尚奖", [3], [LONG_UNITS[1]], others=["虚构丙"])


def set_hall_address(tournament):
    """An address kept for examples, which only ever goes into a picture."""
    with mock.patch("tournaments.hall.network.addresses", return_value=["192.0.2.10"]):
        hall.make_poster(system(), tournament.stream, "192.0.2.10")


def tournaments_to_print():
    """For each size of field, one that is in its first round and one that is finished."""
    club, found = ClubFactory(owner=AccountFactory(username="owner")), {}
    for players, regulations in ((22, SMALL), (200, LARGE)):
        begun, finished = (entered(club, players, **regulations) for _ in range(2))
        set_hall_address(begun)
        withdrawals.withdraw_player(system(), begun.stream, players)
        draw(begun)
        play_out(finished)
        found[players] = [str(begun.stream), str(finished.stream)]
    return found
