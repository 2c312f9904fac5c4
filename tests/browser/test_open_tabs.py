"""Going back, and leaving a tab open."""

import re

from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.steps import follow, press, sign_up


def test_back_ticks_nobody_else_and_an_old_tab_is_stopped(demo, open_page, screenshot):
    with demo.serve() as site:
        page = open_page(phone=True)
        sign_up(page, site.link, "管理员")
        page.goto(site.url)
        link = page.locator("a[href^='/clubs/']", has_text="示例牌友会").first
        club = link.evaluate("a => a.href")

        page.goto(f"{club}tables/new/daer/")
        boxes = page.locator("[name=people]")
        seated = {boxes.nth(place).get_attribute("value") for place in (1, 3, 5)}
        for place in (1, 3, 5):
            boxes.nth(place).check()
        page.click(".start-table button")
        expect(page).to_have_url(re.compile("/matches/"))
        page.go_back()
        ticked = page.locator("[name=people]:checked").evaluate_all("all => all.map(b => b.value)")
        assert set(ticked) <= seated

        page.goto(f"{club}members/")
        follow(page, "赵甲")
        other = page.context.new_page()
        other.goto(page.url)
        other.fill("[name=phone]", "13900000002")
        press(other, "保存")
        page.fill("[name=unit]", "合江")
        press(page, "保存")
        expect(page.locator("main")).to_contain_text("现在是“13900000002”")
        assert_accessible(page)
        screenshot(page, "stale-member")
        press(page, "保存")
        expect(page.locator("[name=phone]")).to_have_value("13900000002")
        expect(page.locator("[name=unit]")).to_have_value("合江")
