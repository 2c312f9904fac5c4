from playwright.sync_api import expect

from tests.browser.steps import follow, press, sign_up


def test_whoever_follows_the_link_runs_the_demo(installation, open_page, screenshot):
    with installation.serve("--demo") as site:
        page = open_page()
        sign_up(page, site.link, "管理员")
        page.click(".tile >> text=示例公开赛")
        expect(page.locator("footer")).to_contain_text("虚构")
        tournament = page.url

        follow(page, "犯规")
        expect(page.get_by_role("link", name="判罚")).to_have_count(1)

        page.goto(tournament)
        page.click(".tile:not(.done) >> nth=0")
        follow(page, "逐步记录")
        page.click(".choices .due button >> nth=0")
        expect(page.locator(".last-move")).to_contain_text("第 2 盘第 7 步")

        follow(page, "回放")
        page.click(".steps a >> nth=-8")
        expect(page.locator(".stepper p")).not_to_contain_text("坐庄")
        screenshot(page, "replay")

        page.click(".menu summary")
        follow(page, "账本")
        press(page, "校验")
        expect(page.locator("#jobs")).to_contain_text("账本完好")

        page.goto(f"{site.url}/api/v1/docs/")
        expect(page.locator("body")).to_contain_text("Upload a record")


def test_a_tap_without_the_server_says_so_and_can_be_tried_again(installation, open_page):
    with installation.serve("--demo") as site:
        page = open_page(phone=True, expected_errors=("htmx:afterRequest", "htmx:sendError"))
        sign_up(page, site.link, "管理员")
        page.click(".tile >> text=示例公开赛")
        page.click(".tile:not(.done) >> nth=0")
        follow(page, "逐步记录")

        page.context.set_offline(True)
        page.click(".choices .due button >> nth=0")
        expect(page.locator("#offline")).to_be_visible()
        page.context.set_offline(False)
        page.click(".choices .due button >> nth=0")

        expect(page.locator(".last-move")).to_contain_text("第 2 盘第 7 步")
        expect(page.locator("#offline")).to_be_hidden()
