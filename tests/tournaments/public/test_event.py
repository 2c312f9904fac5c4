"""The event's own page, and the front page."""

import re
from datetime import date, timedelta

from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from ledger.store import SYSTEM
from tests.factories import TournamentFactory, draw, system
from tests.tournaments.days import play
from tests.tournaments.public.festivals import TITLE, describe, festival, in_days, play_to_the_end
from tests.web import api, submit, text_of, url
from tournaments.paperwork.commands import set_timetable
from tournaments.paperwork.models import Particulars
from tournaments.paperwork.timetable import TimetableRow
from tournaments.public import front_page
from tournaments.results.commands import date_rounds
from tournaments.setup.commands import finish_tournament


def main_actions(client, tournament):
    return re.findall(
        r'<a class="button" [^>]*>(.*?)</a>', client.get(url("event", tournament.pk)).text
    )


def test_it_says_all_that_the_organizer_typed_but_the_referees(club, stranger):
    tournament = festival(club, minutes=50, cap=48)
    describe(tournament, first_day=date(2090, 10, 17), last_day=date(2090, 10, 18), place="<b>馆")

    page = stranger.get(url("event", tournament.pk))

    for told in (
        f"{TITLE} Oct. 17, 2090 – Oct. 18, 2090 <b>馆",
        "主办单位 虚构县文化广电旅游局",
        "9:00–9:50 第一轮",
        "A match is 8 hands or 50 minutes, whichever ends first.",
        "The best 4 then go on to: Final table",
        "There are places for 48 players.",
        "巾帼奖 Women · 1 to be won",
        "午餐在一楼食堂",
        "请佩戴参赛证",
        "0830-0000000",
    ):
        assert told in text_of(page)
    assert url("picture", tournament.pk, "logo") in page.text
    assert "虚构甲" not in page.text
    given = api(stranger, "GET", f"tournaments/{tournament.pk}/event/").json()
    assert (given["first_day"], given["phase"], given["players"]) == ("2090-10-17", "before", 8)
    assert given["timetable"][1] == {"time": "8:30", "text": "开幕式"}


def test_its_main_action_follows_the_phase(club, stranger, monkeypatch):
    tournament, now = festival(club), timezone.now()
    assert main_actions(stranger, tournament) == ["Sign up"]

    with monkeypatch.context() as patch:
        patch.setattr(timezone, "now", lambda: now + timedelta(days=6))
        assert main_actions(stranger, tournament) == []
        assert "The sign-up is closed." in text_of(stranger.get(url("event", tournament.pk)))
        patch.setattr(timezone, "now", lambda: now + timedelta(days=10))
        assert main_actions(stranger, tournament) == ["Find my seat"]

    play_to_the_end(tournament)
    assert main_actions(stranger, tournament) == ["See the winners"]
    page = text_of(stranger.get(url("event", tournament.pk)))
    assert "一等奖 1 赵文 梅山镇" in page
    assert "巾帼奖 Women 1 钱秀英" in page


def test_an_undated_event_has_the_days_of_its_play_and_never_that_of_its_creation(club, stranger):
    tournament = TournamentFactory(club=club, public=True)
    pages = url("event", tournament.pk), url("home")
    assert all("Date to be announced" in text_of(stranger.get(each)) for each in pages)

    draw(tournament)
    date_rounds(system(), tournament.pk, {1: date(2025, 1, 4)})

    assert all("Jan. 4, 2025" in text_of(stranger.get(each)) for each in pages)


def test_what_an_earlier_release_kept_for_paper_shows_only_once_saved_again(club, stranger, owner):
    tournament = festival(club)
    Particulars.objects.update(for_paper_only=True)
    assert "开幕式" not in stranger.get(url("event", tournament.pk)).text

    submit(owner, url("particulars", tournament.pk), schedule="8:30 开幕式")

    assert "开幕式" in stranger.get(url("event", tournament.pk)).text


def test_a_timetable_can_be_set_by_rows(club, stranger):
    tournament = festival(club)

    set_timetable(SYSTEM, tournament.pk, [TimetableRow("", "下午"), TimetableRow("14:00", "决赛")])

    page = text_of(stranger.get(url("event", tournament.pk)))
    assert ("Timetable 下午 14:00 决赛 How" in page, "文化馆二楼" in page) == (True, True)


def titles(page, section):
    return [each.title.text for each, days in page.context[section]]


def test_the_front_page_has_todays_first_and_pages_the_rest(club, stranger, monkeypatch):
    monkeypatch.setattr(front_page, "TOURNAMENTS_A_PAGE", 3)

    def dated(title, first, last=None, **more):
        tournament = TournamentFactory(
            club=club, title=title, **{"players": 0, "public": True} | more
        )
        describe(tournament, first_day=in_days(first), last_day=last and in_days(last), place=title)
        return tournament

    def count_queries():
        with CaptureQueriesContext(connection) as queries:
            return stranger.get(url("home")), len(queries)

    draw(dated("running", -400, players=4))
    dated("past", -1)
    _, few = count_queries()
    dated("today", -1, 1)
    dated("later", 9)
    dated("soon", 2)
    dated("private", 0, public=False)
    play(over := dated("over", -30, players=4))
    finish_tournament(system(), over.pk)

    first, many = count_queries()

    assert titles(first, "today") == ["today", "running"]
    assert titles(first, "others") == ["soon", "later", "past"]
    assert many == few
    second = stranger.get(url("home"), {"page": 2})
    assert (titles(second, "today"), titles(second, "others")) == ([], ["over"])
    assert titles(stranger.get(url("home"), {"q": "RUN 老年人"}), "others") == ["running"]
    assert "No tournament matches" in text_of(stranger.get(url("home"), {"q": "private\0"}))


def test_the_footer_has_the_installations_name_and_registration(stranger, settings):
    assert "beian" not in stranger.get(url("sign_in")).text
    settings.SITE_NAME, settings.ICP_NUMBER = "虚构县文化馆", "蜀ICP备00000000号"

    page = stranger.get(url("sign_in"))

    assert "虚构县文化馆 蜀ICP备00000000号" in text_of(page)
    assert 'href="https://beian.miit.gov.cn/"' in page.text
