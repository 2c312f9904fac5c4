"""A secretary imports invented lists."""

from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.steps import follow, press, sign_up
from tests.factories import PASSWORD, AccountFactory, ClubFactory, TournamentFactory
from tests.sheets.forms import CASES, workbook
from tests.web import url

PASTED = """姓名,单位,电话,微信
单玉兰,泸县,13800000003,
张伟,,,zw
王芳,泸县,1.38E+10,
,,13800000009,"""


def test_importing_a_file_and_then_a_doubtful_list(installation, open_page, screenshot):
    with installation.serve() as site:
        page = open_page()
        sign_up(page, site.link, "秘书")
        follow(page, "创建俱乐部")
        page.get_by_label("俱乐部名称").fill("虚构牌友会")
        press(page, "创建俱乐部")
        page.wait_for_url("**/members/")
        address = f"{page.url}import/"

        page.goto(address)
        screenshot(page, "import")
        page.get_by_label("文件").set_input_files(CASES / "merged-cells.xlsx")
        press(page, "预览")
        press(page, "确认导入")
        expect(page.get_by_text("新会员 5 人")).to_be_visible()

        page.goto(address)
        page.get_by_label("或者粘贴名单").fill(PASTED)
        press(page, "预览")
        page.get_by_label("这位 张伟 是谁？").select_option(index=2)
        page.get_by_role("checkbox", name="微信").check()
        page.get_by_label("跳过无法导入的行").check()
        screenshot(page, "preview")
        page.set_viewport_size({"width": 390, "height": 1500})
        screenshot(page, "preview-phone")
        assert_accessible(page)
        press(page, "确认导入")
        expect(page.get_by_text("新会员 1 人，已有 2 人，其中更新资料 2 人")).to_be_visible()


CHAIN = "#接龙\n周六打牌\n例 王小二 13800000000\n\n1. 张三 李四\n2、钱七-河东社区\n3. 孙八+1"
FORM = [["河东社区大贰比赛报名表"], ["领队：曾国华 13800000001"], ["姓名", "性别"], ["周九", "男"]]


def empty_tournament():
    club = ClubFactory(owner=AccountFactory(username="owner"))
    return url("entries", TournamentFactory(club=club, players=0).stream)


def test_a_chain_and_a_form_that_leaves_its_unit_open(installation, open_page, screenshot):
    path = installation.fill(empty_tournament)
    with installation.serve() as site:
        page = open_page(phone=True)
        page.goto(f"{site.url}/sign-in/?next={path}")
        page.fill("[name=username]", "owner")
        page.fill("[name=password]", PASSWORD)
        page.click("main button")
        page.fill("[name=text]", CHAIN)
        screenshot(page, "paste")
        press(page, "预览")
        press(page, "改文字或换文件")
        press(page, "预览")
        page.set_viewport_size({"width": 390, "height": 2200})
        screenshot(page, "chain")
        page.get_by_role("button", name="确认导入").dblclick()
        expect(page.get_by_role("heading", name="4")).to_be_visible()

        follow(page, "导入报名表")
        file = {
            "name": "a.xlsx",
            "mimeType": "",
            "buffer": workbook(FORM, 缴费=[["姓名"], ["周九"]]),
        }
        page.get_by_label("文件").set_input_files(file)
        press(page, "预览")
        press(page, "确认导入")
        expect(page.get_by_text("请先回答")).to_be_visible()
        page.get_by_label("这些人属于哪个单位？").select_option(label="河东社区")
        page.locator("summary", has_text="各列").click()
        screenshot(page, "questions-phone")
        page.set_viewport_size({"width": 1280, "height": 1400})
        screenshot(page, "questions")
        assert_accessible(page)
        press(page, "确认导入")
        expect(page.get_by_text("已按您的选择重新识别")).to_be_visible()
        press(page, "确认导入")
        follow(page, "领队和教练")
        expect(page.get_by_text("河东社区 13800000001")).to_be_visible()
        screenshot(page, "officials")
