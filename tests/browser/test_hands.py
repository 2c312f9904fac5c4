import re
from uuid import UUID

from playwright.sync_api import expect

from clubs.members.commands import add_members
from clubs.models import Club
from gameplay.matches.commands import confirm_match
from ledger import jobs
from tests.browser.accessibility import assert_accessible
from tests.browser.steps import follow, press, sign_up
from tests.factories import system
from tests.gameplay.hand_search.libraries import hand_with, rows_of, upload
from tests.scoring.evenings import start


def a_red_hand():
    """Runs in the installation. Gives the page of a player who has won a 红胡 there."""
    club, (events, winner) = Club.objects.get(), hand_with("hong")
    names = ["欧阳红梅", "买买提·艾力·吐尔逊江·阿不都热合曼", "司马长风", "上官秋月"]
    people = [*map(UUID, add_members(system(), club.id, names)["people"])]
    match = start(club, people[-winner:] + people[:-winner])
    upload(match, events)
    confirm_match(system(), match.stream)
    jobs.catch_up()
    return f"/clubs/{club.id}/players/{people[0]}/"


def test_a_players_red_hand_is_two_taps_away_on_a_phone(demo, open_page, screenshot):
    player = demo.fill(a_red_hand)
    with demo.serve() as site:
        page = open_page(phone=True)
        sign_up(page, site.link, "管理员")
        page.goto(site.url + player)

        page.get_by_role("link", name=re.compile("红胡.*× 1")).click()
        expect(page.locator(".found-hands > li")).to_have_count(1)
        assert_accessible(page)
        screenshot(page, "hands")
        page.click(".found-hands .tile")
        expect(page).to_have_url(re.compile("/replay/1/"))
        expect(page.locator("main")).to_contain_text("红胡")

        page.goto(site.url + player)
        follow(page, "查看该选手的牌谱")
        page.click(".chosen a")
        follow(page, "更早的牌谱")
        page.click("text=按选手、名堂、日期等查找")
        page.get_by_label("赢家").fill("oyhm")
        assert_accessible(page)
        press(page, "查找")
        expect(page.locator(".chosen")).to_contain_text("赢家：欧阳红梅")
        page.click("text=下载查到的全部牌谱")
        with page.expect_download() as download:
            follow(page, "CSV 文件")
        rows = rows_of(download.value.path().read_text("utf-8"))
        assert [row["player"] for row in rows if "hong" in row["patterns"]] == ["欧阳红梅"]
