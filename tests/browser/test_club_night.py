"""A club night of nine on two phones, with a late arrival; and 大字版."""

from playwright.sync_api import expect

from frame.numbers import signed
from tests.browser.accessibility import assert_accessible
from tests.browser.scoring import Fingers, Organizer
from tests.browser.steps import follow, press, sign_up

NAMES = ["赵甲", "钱乙", "孙丙", "李丁", "周戊", "吴己", "郑庚", "王辛", "欧阳壬癸", "陈子", "褚丑"]
FORM = "[data-form=summary]"


def score(page, winner, tier=None, *marks, dealer=None):
    """It gives the number of taps."""
    fingers = Fingers(page, None)
    for name, value in (("dealer", dealer), ("winner", winner), ("tier", tier)):
        if value is not None:
            fingers.tap(f'{FORM} [name={name}][value="{value}"]')
    for mark in marks:
        fingers.tap(f"{FORM} [name=patterns_{mark}]")
    fingers.tap(f"{FORM} button:not([type])")
    expect(page.locator(f"{FORM} [name=winner]:checked")).to_have_count(0)
    return fingers.taps


def expect_totals(page, *totals):
    expect(page.locator("#status")).to_have_attribute("data-unsaved", "0")
    expect(page.locator(".totals b")).to_have_text([*map(signed, totals)])


def is_in_sight(page, selector):
    box = page.locator(selector).bounding_box()
    return box["y"] >= 0 and box["y"] + box["height"] <= page.viewport_size["height"]


def test_nine_come_and_one_is_late_and_no_hand_takes_more_than_four_taps(
    migrated, open_page, screenshot
):
    with migrated.serve() as site:
        page = open_page(phone=True)
        secretary = Organizer(page, site)
        secretary.api("POST", f"clubs/{secretary.club}/members/", {"names": NAMES})

        def check(name):
            assert_accessible(page)
            screenshot(page, name)

        page.goto(f"{site.url}/clubs/{secretary.club}/tonight/")
        for name in NAMES[:9]:
            page.get_by_role("checkbox", name=name).check()
        check("night-roll")
        press(page, "开始今晚活动")
        page.click("#scoring a")
        page.fill("[name=hands]", "2")
        check("night-scoring")
        press(page, "保存")
        night = page.url
        check("night-waiting")
        other = open_page(phone=True)
        other.context.add_cookies(page.context.cookies())
        other.goto(night)
        page.get_by_role("button", name="抽签分桌").dblclick()
        expect(other.locator("#playing .tile")).to_have_count(3)
        expect(other.locator("#playing ol li")).to_have_count(9)

        taps = []
        for table in (1, 2):
            page.locator("#playing .button").first.click()
            taps.append(score(page, 1, 2, "zimo"))
            expect_totals(page, -6, 12, -6)
            expect(page.locator(f"{FORM} [name=dealer]:checked")).to_have_value("1")
            taps.append(score(page, 0, table))
            expect_totals(page, 2 * table - 4, 11 - table, -7 - table)
            follow(page, "回到今晚活动")

        # The other phone takes the late guest's name, while the third table plays on.
        other.click("#coming summary")
        other.fill("[name=names]", "朱午")
        other.keyboard.press("Enter")
        expect(page.locator("#free .names span")).to_have_count(7)
        expect(page.locator("#free .hint")).to_contain_text("4 + 3")
        press(page, "抽签分桌")
        expect(page.locator("#playing ol li")).to_have_count(10)
        check("night")
        # Those of the finished tables, and the guest if the draw put them at the next to play.
        ranked = 6 + page.locator("#playing .tile").first.get_by_text("朱午").count()

        # Of four, one sits out, so the first dealer has to be named. Then the network goes.
        page.locator("#playing .button").first.click()
        assert score(page, 3, 1, dealer=3) == 4
        expect_totals(page, -3, 1, -3, 5)
        page.context.set_offline(True)
        expect(page.locator(f'{FORM} [name=winner][value="1"]')).to_be_disabled()
        taps.append(score(page, 0, 1, "hong"))
        expect(page.locator("#last")).to_contain_text("20 以内 · 红胡")
        expect(page.locator(f"{FORM} [name=dealer]:checked")).to_have_value("0")
        expect(page.locator(f'{FORM} [name=winner][value="2"]')).to_be_disabled()
        taps.append(score(page, ""))
        page.context.set_offline(False)
        expect_totals(page, 6, 2, -6, -2)
        page.click("#undo")
        expect_totals(page, 7, 3, -9, -1)
        page.click("#undo")
        expect_totals(page, -3, 1, -3, 5)
        expect(page.locator(f"{FORM} [name=dealer]:checked")).to_have_value("3")
        assert taps == [4, 3, 4, 3, 4, 2]

        page.check(f'{FORM} [name=winner][value="0"]')
        page.check(f'{FORM} [name=tier][value="3"]')
        for mark in ("wu", "hong"):
            page.check(f"{FORM} [name=patterns_{mark}]")
        expect(page.locator(f"{FORM} [name=patterns_wu]")).not_to_be_checked()
        page.evaluate("scrollTo(0, 0)")
        assert is_in_sight(page, f"{FORM} .choice-of-patterns")
        check("quick-scoring")
        press(page, "大字版")
        page.evaluate("scrollTo(0, 0)")
        assert is_in_sight(page, f"{FORM} button:not([type])")
        check("quick-scoring-large")
        page.goto(night)
        check("night-large")
        press(page, "大字版")

        press(page, "结束今晚活动")
        expect(page.locator(".consequences li")).to_have_count(4)
        check("night-ending")
        page.locator("main button").first.click()
        expect(other.locator("#ranking h2")).to_have_text("当晚排名")
        expect(page.locator(".sharing img")).to_be_visible()
        check("night-picture")
        page.click(".crumb a")
        expect(page.locator("#ranking tbody tr")).to_have_count(ranked)
        check("night-ranking")


def test_large_type_is_remembered_by_the_device_and_the_pages_still_fit(
    demo, open_page, screenshot
):
    def size(page):
        return page.evaluate("parseFloat(getComputedStyle(document.documentElement).fontSize)")

    with demo.serve() as site:
        page = open_page(phone=True)
        page.goto(site.url)
        steps = {
            name: page.locator("#tour a", has_text=name).last.evaluate("a => a.href")
            for name in ("牌友活动", "犯规", "记分")
        }
        usual = size(page)
        press(page, "大字版")
        assert size(page) > 1.2 * usual

        # It is set before there is a body to draw.
        page.add_init_script(
            """new MutationObserver(() => {
              if (document.body) window.first ??= document.body.parentNode.dataset.type || "no";
               }).observe(document, { childList: true, subtree: true })"""
        )
        page.goto(steps["犯规"])
        assert page.evaluate("first") == "large"
        expect(page.locator("#large-type")).to_have_attribute("aria-pressed", "true")
        screenshot(page, "replay-large")

        sign_up(page, site.link, "管理员")
        page.goto(steps["记分"])
        screenshot(page, "pad-large")
        page.goto(steps["牌友活动"])
        expect(page.locator("#ranking tbody tr")).to_have_count(10)
        page.goto(page.get_by_role("link", name="赛季", exact=True).evaluate("a => a.href"))
        follow(page, "赛季和等级分的公开页面")
        page.locator("main button").click()
        assert_accessible(page)
        screenshot(page, "boards-publish-large")

        visitor = open_page(phone=True)
        visitor.goto(page.url.removesuffix("public/"))
        assert size(visitor) == usual
        expect(visitor.locator("#ratings")).to_contain_text("赵甲")
        assert_accessible(visitor)
        screenshot(visitor, "boards")
