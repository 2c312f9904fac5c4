"""Questions before an action, and undoing it, on a phone."""

from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.steps import follow, press, sign_up
from tests.browser.test_desk import poster

NAMES = ["赵甲", "钱乙", "孙丙", "李丁", "周戊", "吴己", "郑庚", "王辛"]


def test_an_organizer_is_asked_first_and_can_go_back(installation, open_page, screenshot):
    def check(name):
        assert_accessible(page)
        screenshot(page, f"preview-{name}")

    with installation.serve() as site:
        page = open_page(phone=True)
        sign_up(page, site.link, "组织者")
        post = poster(page, site)
        plan = {"stages": [{"kind": "knockout", "advance": 2}], "check_in": True, "sign_up": True}
        club = post("clubs/", name="牌友会")["id"]
        made = post(f"clubs/{club}/tournaments/", title="邀请赛", game="daer", hands=1, **plan)
        path = f"tournaments/{made['id']}/"
        post(f"{path}guests/", guests=[{"name": name} for name in NAMES])
        post(f"{path}sign-ups/", name="冯壬")

        page.goto(f"{site.url}/{path}players/?q=赵")
        press(page, "全部签到（1 人）")
        expect(page.locator("#players h2")).to_contain_text("已签到 1 人")
        expect(page.locator("#players tbody tr")).to_have_count(1)
        press(page, "拒绝")
        press(page, "保存这些更改")
        page.locator("summary", has_text="已拒绝的报名").click()
        check("declined")
        press(page, "恢复到原来的排位")
        press(page, "全部签到（7 人）")
        expect(page.locator("#players h2")).to_contain_text("已签到 8 人")

        version = post(f"{path}draft/", number=1, seed="s")["version"]
        matches = post(f"{path}rounds/", number=1, version=version)["matches"]
        page.reload()
        page.locator("[name=away]").first.click()
        expect(page.locator(".consequences")).to_contain_text("赵甲 (1)")
        check("check-out")
        press(page, "放弃更改")
        expect(page.locator("#players h2")).to_contain_text("已签到 8 人")
        page.locator("[name=away]").first.click()
        press(page, "保存这些更改")
        expect(page.locator("#players h2")).to_contain_text("已签到 7 人")
        press(page, "签到")

        follow(page, "赵甲")
        page.locator("summary", has_text="退赛").click()
        page.get_by_label("本局座位不变").check()
        press(page, "确定退赛")
        expect(page.locator(".consequences")).to_contain_text("按弃权处理")
        page.get_by_role("button", name="保存这些更改").dblclick()
        expect(page.locator("main h2")).to_contain_text("已退赛")
        check("withdrawn")
        press(page, "恢复参赛")

        for match in matches:
            post(f"matches/{match}/moves/", event={"type": "result", "deltas": [9, 3, -4, -8]})
        post(f"{path}confirm/")
        page.goto(f"{site.url}/{path}players/1/penalise/")
        expect(page.locator("[name=round]")).to_have_value("2")
        page.fill("[name=round]", "1")
        page.fill("[name=minutes]", "15")
        page.fill("[name=reason]", "堵车")
        press(page, "处罚 赵甲")
        expect(page.locator(".consequences")).to_contain_text("标准分")
        check("penalty")
