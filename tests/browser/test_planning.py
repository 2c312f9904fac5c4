"""Planning an event, entering an earlier one, and printing the club's year."""

import re

from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.steps import follow, press, sign_up

STANDINGS = """名次\t姓名\t性别\t年龄\t单位\t积分
1\t赵甲\t男\t66\t梅林街道老年人体育协会\t24
2\t钱乙\t女\t58\t兰亭社区\t19.5
2\t孙丙\t男\t72\t兰亭社区\t19.5
4\t李丁\t女\t81\t竹溪镇\t12
弃权\t周戊\t男\t40\t竹溪镇\t0"""


def test_from_a_plan_to_the_years_figures(installation, open_page, screenshot, request):
    with installation.serve() as site:
        page = open_page()

        def look(name):
            """At a laptop's width and at a phone's."""
            laptop = page.viewport_size
            for size, suffix in ((laptop, ""), ({"width": 390, "height": 844}, "-phone")):
                page.set_viewport_size(size)
                screenshot(page, name + suffix)
            assert_accessible(page)
            page.set_viewport_size(laptop)

        sign_up(page, site.link, "组织者")
        follow(page, "创建俱乐部")
        page.get_by_label("俱乐部名称").fill("虚构牌友会")
        press(page, "创建俱乐部")
        follow(page, "比赛")
        club = page.url
        follow(page, "创建比赛")
        page.get_by_label("参赛人数").fill("48")
        page.get_by_label("志愿者人数").fill("4")
        page.get_by_label("每天可用小时数").fill("1")
        press(page, "生成方案")
        expect(page.get_by_role("alert").first).to_contain_text("时间不够")
        look("needs")
        page.get_by_label("每天可用小时数").fill("8")
        press(page, "生成方案")
        follow(page, "修改条件")
        expect(page.get_by_label("参赛人数")).to_have_value("48")
        press(page, "生成方案")
        look("plan.zh-hans")
        if request.config.getoption("--screenshots"):
            english = open_page(locale="en")
            english.context.add_cookies(page.context.cookies())
            english.goto(page.url)
            screenshot(english, "plan.en")
        page.locator(".plans .tile").last.click()
        page.get_by_label("比赛名称").fill("首届虚构杯")
        press(page, "创建比赛")
        page.goto(page.url.removesuffix("players/"))
        expect(page.locator("main")).to_contain_text("开幕式、抽签")

        page.goto(club)
        follow(page, "创建比赛")
        follow(page, "首届虚构杯")
        expect(page.get_by_label("比赛名称")).to_have_value("第二届虚构杯")
        look("repeat")
        press(page, "创建比赛")
        expect(page.locator("[name=schedule]")).to_have_value(re.compile("9:00–9:20 选手签到"))

        page.goto(club)
        follow(page, "往届比赛")
        follow(page, "补录往届比赛")
        page.get_by_label("比赛名称").fill("2015 年虚构重阳节大贰邀请赛")
        page.get_by_label("日期").fill("2015-10-21")
        page.get_by_label("最终名次").fill(STANDINGS)
        look("past-form")
        press(page, "预览")
        page.locator("[name=leave_out_refused]").check()
        look("past-preview")
        press(page, "确认导入")
        expect(page.locator("tbody tr")).to_have_count(4)
        look("past-event")
        follow(page, "更正名次")
        press(page, "预览")
        look("past-correction")

        page.goto(club)
        follow(page, "年度统计")
        page.get_by_label("年份").fill("2015")
        press(page, "查看该年")
        expect(page.locator(".in-all td").first).to_have_text("4")
        look("year")
        # A4 is 210 mm wide, less two margins of 15.
        page.emulate_media(media="print")
        page.set_viewport_size({"width": 680, "height": 1009})
        screenshot(page, "year-printed")
        expect(page.get_by_label("年份")).to_be_hidden()
        assert page.locator(".scrolls").evaluate_all(
            "boxes => boxes.every(box => box.scrollWidth <= box.clientWidth + 1)"
        )
