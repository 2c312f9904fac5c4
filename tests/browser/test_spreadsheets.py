"""A secretary imports invented lists."""

from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.steps import follow, press, sign_up
from tests.sheets.forms import CASES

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
        page.get_by_label("这位张伟是谁？").select_option(index=2)
        page.get_by_label("微信").check()
        page.get_by_label("跳过无法导入的行").check()
        screenshot(page, "preview")
        page.set_viewport_size({"width": 390, "height": 1500})
        screenshot(page, "preview-phone")
        assert_accessible(page)
        press(page, "确认导入")
        expect(page.get_by_text("新会员 1 人，已有 2 人，其中更新资料 2 人")).to_be_visible()
