"""An invented festival, with every particular filled in and every private detail known."""

from datetime import timedelta
from io import BytesIO

from django.utils import timezone
from PIL import Image

from ledger.store import SYSTEM
from tests.factories import TournamentFactory, state, system
from tests.tournaments.days import play
from tournaments.entries.commands import enter_people
from tournaments.paperwork.commands import set_particulars, set_prizes
from tournaments.paperwork.prizes import Prize
from tournaments.publicity.announcements import post_announcement
from tournaments.publicity.pictures import set_picture
from tournaments.ranking.cuts import shortlist
from tournaments.rounds.cuts import make_cut
from tournaments.setup.commands import finish_tournament

TITLE = "虚构县第三届“重阳杯”大贰比赛"
NAMES = ["赵文", "钱秀英", "孙建国", "李桂兰", "周德明", "吴淑芬", "郑国强", "王玉珍"]
PHONE, BORN = "13900001234", 1937
PRIZES = [
    Prize("一等奖", count=1),
    Prize("二等奖", count=2),
    Prize("巾帼奖", count=1, eligible="female"),
    Prize("寿星奖", count=1, min_age=80),
    Prize("团体奖", count=1, eligible="teams"),
]
STAGES = [{"kind": "swiss", "rounds": 2}, {"kind": "final", "carry": "none"}]


def in_days(days):
    return timezone.localdate() + timedelta(days=days)


def picture(size=(60, 40), kind="PNG", mode="RGB", colour="red", **options):
    saved = BytesIO()
    Image.new(mode, size, colour).save(saved, kind, **options)
    return saved.getvalue()


def describe(tournament, **particulars):
    usual = {
        "organizers": "主办单位：虚构县文化广电旅游局\n承办单位：虚构县老年人体育协会",
        "first_day": in_days(10),
        "place": "虚构县文化馆二楼大厅",
        "referees": "裁判长：虚构甲",
        "schedule": "上午\n8:30 开幕式\n9:00–9:50 第一轮\n10:00–10:50 第二轮\n11:00 决赛、颁奖",
        "notices": "请佩戴参赛证，提前十分钟入座。",
        "contact": "文化馆办公室 0830-0000000",
        "sign_up_until": in_days(5),
    }
    set_particulars(SYSTEM, tournament.stream, usual | particulars)


def festival(club, public=True, **regulations):
    regulations = {"stages": STAGES, "sign_up": public} | regulations
    tournament = TournamentFactory(club=club, title=TITLE, players=0, public=public, **regulations)
    rows = [
        {
            "name": name,
            "unit": ("梅山镇", "兰溪镇")[n // 4],
            "sex": ("male", "female")[n % 2],
            "birth_year": BORN,
            "phone": PHONE,
        }
        for n, name in enumerate(NAMES)
    ]
    enter_people(system(), tournament.stream, rows)
    describe(tournament)
    set_prizes(SYSTEM, tournament.stream, PRIZES)
    post_announcement(system(), tournament.stream, "午餐在一楼食堂，凭参赛证领取。")
    set_picture(system(), tournament.stream, "logo", picture())
    return tournament


def play_to_the_end(tournament):
    """The lower number always wins."""
    play(tournament, 2)
    listed = shortlist(state(tournament), 1)
    make_cut(system(), tournament.stream, 1, listed.due[: listed.places])
    play(tournament)
    finish_tournament(system(), tournament.stream)
