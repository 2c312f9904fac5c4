"""An invented town's festival, held this morning: six teams, paper sheets, prizes and a podium."""

from itertools import product
from uuid import UUID

from django.utils import timezone

from clubs.names.details import Details
from gameplay.models import Match
from gameplay.rules.chance import Chance
from gameplay.rules.registry import DEFAULT_GAME
from ledger.store import SYSTEM, CommandContext
from paiju.demo.tournaments import publish_draw
from tournaments.entries.commands import enter_people
from tournaments.formats.regulations import regulations_from
from tournaments.paperwork.chosen_awards import give_award
from tournaments.paperwork.commands import set_particulars, set_prizes
from tournaments.paperwork.prizes import Prize
from tournaments.publicity.announcements import post_announcement
from tournaments.result_entry.commands import enter_sheet
from tournaments.result_entry.rows import version_of
from tournaments.rounds.commands import confirm_complete_tables
from tournaments.rounds.cuts import make_cut
from tournaments.screen.commands import steer_screen
from tournaments.setup.commands import create_tournament, finish_tournament

CREATE_FESTIVAL = CommandContext(SYSTEM, "demo-festival")
TITLE = "虚构县第三届“非遗杯”牌艺节"
UNITS = ["梅山镇", "兰溪镇", "竹桥镇", "菊园社区", "松岭乡", "荷塘街道"]
# As in the club, a surname and a counting word: plainly nobody's name.
NAMES = ["".join(pair) for pair in product("秦尤许何吕施", "甲乙丙丁")]
ROUNDS = 2
REGULATIONS = {
    "game": DEFAULT_GAME.id,
    "hands": 8,
    "minutes": 50,
    "depth": "paper",
    "team_best": 3,
    "criteria": ["match_points", "hand_points", "opponents", "lots"],
    "stages": [{"kind": "swiss", "rounds": ROUNDS}, {"kind": "final", "carry": "none"}],
}
PARTICULARS = {
    "organizers": "主办单位：虚构县文化广电旅游局\n承办单位：虚构县老年人体育协会",
    "place": "虚构县文化馆二楼大厅",
    "referees": "裁判长：孔戊",
    "schedule": "8:00–8:30 选手签到\n8:30–9:00 开幕式、抽签\n9:00–9:50 第一轮\n"
    "10:00–10:50 第二轮\n11:00–11:50 决赛\n12:00 颁奖",
    "notices": "本赛事及其人物、单位均为虚构。This event, its people and its units are invented.\n"
    "请佩戴参赛证，提前十分钟入座。",
    "contact": "虚构县文化馆办公室",
}
PRIZES = [
    Prize("一等奖", count=1),
    Prize("二等奖", count=3),
    Prize("巾帼奖", count=1, eligible="female"),
    Prize("寿星奖", count=1, min_age=80),
    Prize("团体奖", count=3, eligible="teams"),
]
ANNOUNCEMENTS = ["一楼大厅备有茶水，请各位选手自取。", "颁奖结束后，请全体选手到门前合影。"]


def hold_festival(club: UUID) -> None:
    made = create_tournament(CREATE_FESTIVAL, club, TITLE, regulations_from(REGULATIONS), True)
    festival, day = UUID(made["id"]), timezone.localdate()
    set_particulars(SYSTEM, festival, {**PARTICULARS, "first_day": day})
    set_prizes(SYSTEM, festival, PRIZES)
    players: list[Details] = [
        {
            "name": name,
            "unit": UNITS[place // 4],
            "sex": ("male", "female")[place % 2],
            "birth_year": day.year - 85 + place * 7 % 36,
        }
        for place, name in enumerate(NAMES)
    ]
    enter_people(CommandContext(SYSTEM), festival, players)
    for text in ANNOUNCEMENTS:
        post_announcement(CommandContext(SYSTEM), festival, text)
    chance = Chance("demo/festival")
    for number in range(1, ROUNDS + 2):
        if number > ROUNDS:
            make_cut(CommandContext(SYSTEM), festival, 1)
        for match in publish_draw(festival, number):
            _enter_totals(match, chance)
        confirm_complete_tables(CommandContext(SYSTEM), festival)
    give_award(CommandContext(SYSTEM), festival, "优秀组织奖", units=UNITS[:1])
    finish_tournament(CommandContext(SYSTEM), festival)
    steer_screen(CommandContext(SYSTEM), festival, "podium", revealed=3)


def _enter_totals(match: Match, chance: Chance) -> None:
    totals = [chance.below(61) - 30 for _ in match.people[1:]]
    blank = version_of(match.people, [], False)
    enter_sheet(CommandContext(SYSTEM), match.stream, [[*totals, -sum(totals)]], False, blank)
