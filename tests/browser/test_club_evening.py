"""A club evening on a phone: starting tables, then the ratings, a player, the season, a series."""

import re

from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.steps import follow, press, sign_up


def test_a_table_starts_in_a_few_taps_and_the_boards_follow(demo, open_page, screenshot):
    with demo.serve() as site:
        page = open_page(phone=True)
        sign_up(page, site.link, "管理员")
        page.goto(site.url)
        club = page.locator("a[href^='/clubs/']", has_text="示例牌友会").first.evaluate(
            "a => a.href"
        )

        def check(name):
            assert_accessible(page)
            screenshot(page, name)

        page.goto(f"{club}tables/")
        check("club-tables")
        page.get_by_text("其他玩法").click()
        follow(page, "泸州大贰")
        for name in ("孙丙", "赵甲"):
            page.get_by_role("checkbox", name=name).check()
        page.fill("#q", "ys")
        expect(page.get_by_role("checkbox", name="钱乙")).to_have_count(0)
        page.get_by_role("checkbox", name="杨巳").check()
        expect(page.get_by_role("checkbox", name="钱乙")).to_have_count(1)
        expect(page.locator("#players :checked + b")).to_have_text(["1", "2", "3"])
        check("new-table")
        page.click(".start-table button")
        expect(page).to_have_url(re.compile("/matches/"))

        page.goto(f"{club}tables/")
        follow(page, "原班人马再来一局")
        page.click(".start-table button")
        expect(page).to_have_url(re.compile("/matches/"))
        page.goto(f"{club}tables/")
        expect(
            page.locator(".tile li span").and_(page.locator(".grid > li:nth-child(-n+2) *"))
        ).to_have_text(["孙丙", "赵甲", "杨巳"] * 2)

        page.goto(f"{club}ratings/")
        check("ratings")
        follow(page, "赵甲")
        expect(page.get_by_role("img", name="等级分走势")).to_be_visible()
        check("player")

        page.goto(f"{club}seasons/")
        page.click(".tile")
        check("season")
        follow(page, "出勤")
        check("attendance")

        page.goto(f"{club}series/new/")
        page.fill("[name=name]", "示例系列赛")
        page.get_by_role("checkbox", name="示例公开赛").check()
        check("new-series")
        press(page, "保存")
        expect(page.locator("tbody tr")).to_have_count(16)
        check("series")
