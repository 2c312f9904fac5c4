"""A secretary's evening with invented members, and one of them on a phone."""

from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.steps import follow, press, sign_up

NAMES = [surname + given for surname in "曾单仇解区查朴" for given in ("建国", "秀英", "明")]


def test_keeping_the_members(installation, open_page, screenshot):
    def look(page, name):
        assert_accessible(page)
        screenshot(page, name)

    with installation.serve() as site:
        page, phone = open_page(), open_page(phone=True)
        sign_up(page, site.link, "秘书")
        follow(page, "创建俱乐部")
        page.get_by_label("俱乐部名称").fill("虚构牌友会")
        press(page, "创建俱乐部")
        page.fill("[name=text]", "\n".join(NAMES))
        press(page, "预览")
        press(page, "确认导入")

        members = page.url
        follow(page, "自定义栏目")
        page.get_by_label("栏目名称").fill("紧急联系人")
        press(page, "添加栏目")
        follow(page, "会员")
        follow(page, "新增一位会员")
        typed = {
            "姓名": "曾建囯",
            "单位": "合江老年体协",
            "电话": "13800000001",
            "出生年份": "1952",
        }
        for label, text in typed.items():
            page.get_by_label(label, exact=True).fill(text)
        press(page, "保存")

        follow(page, "会员")
        follow(page, "姓名 ↕")
        expect(page.locator(".roll tbody th").first).to_have_text("区建国")
        look(page, "members")
        page.fill("#q", "zengj")
        expect(page.locator(".roll tbody th")).to_have_text(["曾建囯", "曾建国"])
        follow(page, "曾建国")
        follow(page, "与另一条记录合并")
        page.fill("[name=q]", "0001")
        press(page, "查找")
        follow(page, "对比")
        look(page, "merge")
        press(page, "确认合并")
        expect(page.get_by_label("电话")).to_have_value("13800000001")
        press(page, "生成本人的邀请链接")
        look(page, "member")

        sign_up(phone, page.input_value("#link"), "老曾")
        follow(phone, "我的资料")
        press(phone, "公开")
        look(phone, "own-details")

        follow(page, "会员")
        follow(page, "创建比赛")
        follow(page, "自行设定规程")
        page.get_by_label("比赛名称").fill("冬季赛")
        press(page, "创建比赛")
        for surname in ("qiu", "单"):
            page.get_by_label("按姓名、拼音或单位筛选").fill(surname)
            press(page, "全选")
        screenshot(page, "ticking")
        page.click("[value=members]")
        expect(page.locator("#players tbody tr")).to_have_count(6)

        page.set_viewport_size(phone.viewport_size)
        page.goto(members)
        look(page, "members-phone")
        follow(page, "曾建国")
        follow(page, "抹除此人资料")
        look(page, "erase-phone")
        page.fill("[name=name]", "曾建国")
        press(page, "永久抹除")
        expect(page.get_by_role("status").first).to_contain_text("已抹除")
        phone.reload()
        expect(phone.get_by_role("heading", name="登录")).to_be_visible()
