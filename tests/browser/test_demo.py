from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.steps import follow, press, sign_up


def test_whoever_follows_the_link_runs_the_demo(demo, open_page, screenshot):
    with demo.serve() as site:
        page = open_page()
        sign_up(page, site.link, "管理员")
        page.click(".tile >> text=示例公开赛")
        expect(page.locator("footer")).to_contain_text("虚构")
        tournament = page.url

        follow(page, "裁判台")
        expect(page.get_by_role("button", name="判罚", exact=True)).to_have_count(1)

        page.goto(tournament)
        follow(page, "对阵")
        page.click(".tile:not(.done) >> nth=0")
        sheet = page.url
        follow(page, "记分")
        page.wait_for_selector("#keys")  # Until the script shows them, no key is dimmed.
        page.click("#keys button:not(.unlikely) >> nth=0")
        expect(page.locator(".last-move")).to_contain_text("第 2 盘第 7 步")
        expect(page.locator("#status")).to_have_attribute("data-unsaved", "0")

        page.goto(sheet)
        follow(page, "回放")
        page.click(".move-list a >> nth=-8")
        expect(page.locator(".told")).not_to_contain_text("坐庄")
        follow(page, "下一步 ›")
        expect(page.locator(".flying")).to_have_count(0)
        screenshot(page, "replay")

        page.click(".menu summary")
        follow(page, "操作记录")
        press(page, "校验")
        expect(page.locator("#jobs")).to_contain_text("操作记录完好")

        page.goto(f"{site.url}/api/v1/docs/")
        expect(page.locator("body")).to_contain_text("Import an archive")


def test_the_front_page_tours_the_demo(demo, open_page, screenshot):
    with demo.serve() as site:
        page = open_page(phone=True)

        def visit(stop):
            page.goto(site.url)
            page.click(f"#tour .tile:has-text('{stop}')")
            return page.locator("main")

        expect(visit("练习").get_by_role("button", name="和机器人打一盘")).to_be_visible()
        expect(visit("赛事主页").locator("#winners")).to_contain_text("优秀组织奖")
        expect(page.locator("main")).to_contain_text("均为虚构")
        screenshot(page, "demo-event")
        expect(visit("我的比赛").locator(".own-rounds")).to_contain_text("本桌第")
        expect(visit("大屏幕").locator(".place-1 h3").first).to_be_visible()
        expect(visit("光荣榜图片").locator(".sharing img").first).to_be_visible()
        expect(visit("淘汰赛对阵图").locator(".bracket").first).to_be_attached()
        expect(visit("犯规回放").locator(".told")).to_be_visible()
        expect(page.locator("#viewer")).to_contain_text("犯规")
        expect(visit("牌谱集").locator(".position").first).to_contain_text("听牌")
        expect(visit("教练点评").locator(".costliest:visible")).to_contain_text("−")
        sign_up(page, site.link, "管理员")
        expect(visit("成绩更正")).to_contain_text("正负号抄反了")
        expect(visit("赛季与等级分")).to_contain_text("示例赛季")
        expect(visit("记分员").locator("#keys")).to_be_visible()
        page.goto(site.url)
        assert_accessible(page)
