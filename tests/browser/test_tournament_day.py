"""22 players: three Swiss rounds, a withdrawal, a correction, a cut, a knockout, a final."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.steps import follow, press, sign_up

NAMES = [
    surname + stem
    for surname, stem in zip(
        "赵钱孙李周吴郑王冯陈褚卫蒋沈韩杨朱秦尤许何吕",
        "甲乙丙丁戊己庚辛壬癸子丑寅卯辰巳午未申酉戌亥",
        strict=True,
    )
]
UNITS = [f"{flower}队" for flower in "梅兰竹菊松柏荷桂"]
TOTALS = {3: [7, 1, -8], 4: [9, 3, -4, -8]}
PAGES = [
    "control/",
    "leaderboard/",
    "leaderboard/?round=3",
    "teams/",
    "chart/",
    "bracket/",
    "players/",
]
PAGES += ["fouls/", *(f"rounds/{number}/" for number in range(1, 7))]


@pytest.fixture
def picture(open_page, screenshot, request):
    """For the organizer's guide: the page as it is, and again in English."""

    def keep(page, name, phone=False):
        if not request.config.getoption("--screenshots"):
            return
        for language, locale in (("zh-hans", "zh-CN"), ("en", "en")):
            twin = open_page(phone=phone, locale=locale)
            twin.context.add_cookies([] if phone else page.context.cookies())
            twin.goto(page.url)
            screenshot(twin, f"{name}.{language}")
            twin.close()

    return keep


def unfold(page, summary):
    page.locator("summary", has_text=summary).first.click()


def draw_and_publish(page, seed):
    follow(page, "赛事管理")
    page.get_by_label("抽签随机码").fill(seed)
    press(page, "抽签排座")
    press(page, "公布座位")


def enter_results(page):
    """At every table, the players finish in the order in which they entered."""
    control = page.url
    for address in page.locator("#next .tile").evaluate_all("tiles => tiles.map(a => a.href)"):
        page.goto(address + "points/")
        seated = page.locator(".sheet thead .name").all_inner_texts()
        order = sorted(seated, key=lambda name: [*NAMES, "补位选手 Filler"].index(name))
        for name, points in zip(order, TOTALS[len(order)], strict=True):
            page.get_by_label(name, exact=True).fill(str(points))
        press(page, "记录得分")
        expect(page.locator(".notice.success")).to_be_visible()
    page.goto(control)
    page.get_by_role("button", name=re.compile("确认已打完的")).click()


def make_the_cut(page, places):
    follow(page, "查看晋级名单")
    expect(page.locator("[name=chosen]:checked")).to_have_count(places)
    press(page, f"确定这 {places} 人晋级")


def test_a_whole_day(installation, open_page, picture):
    with installation.serve() as site:
        page, phone = open_page(), open_page(phone=True)
        sign_up(page, site.link, "组织者")
        follow(page, "创建俱乐部")
        page.get_by_label("俱乐部名称").fill("虚构牌友会")
        press(page, "创建俱乐部")
        follow(page, "比赛")
        follow(page, "创建比赛")
        follow(page, "自行设定规程")
        page.click(".preset >> text=两日锦标赛")
        page.get_by_label("比赛名称").fill("虚构锦标赛")
        page.get_by_label("向访客公开").check()
        unfold(page, "比赛阶段")
        page.fill("[name=stage0_rounds]", "3")
        expect(page.locator("[name=stage1_rounds]")).to_be_hidden()
        unfold(page, "桌与局")
        page.get_by_label("每局盘数").fill("1")
        press(page, "创建比赛")
        base = page.url.removesuffix("players/")

        pasted = "\n".join(f"{name}\t{UNITS[place % 8]}" for place, name in enumerate(NAMES))
        page.fill("[name=text]", pasted)
        press(page, "预览")
        press(page, "确认导入")
        page.get_by_role("button", name="签到", exact=True).first.click()
        expect(page.locator("#players h2")).to_contain_text("已签到 1 人")
        picture(page, "players")
        press(page, "全部签到（21 人）")
        expect(page.locator("#players h2")).to_contain_text("已签到 22 人")

        follow(page, "赛事管理")
        page.get_by_label("抽签随机码").fill("2026")
        press(page, "抽签排座")
        picture(page, "draft")
        press(page, "公布座位")
        press(page, "开始计时")
        expect(page.locator(".clock")).to_have_text(re.compile("89:5"))
        picture(page, "control")
        phone.goto(base + "seat/")
        phone.fill("#q", "zj")
        press(phone, "查找")
        expect(phone.locator(".seat-call").first).to_have_text(re.compile(r"第 \d 桌 \d 号位"))
        picture(phone, "seat", phone=True)
        wall = open_page()
        wall.goto(base + "projector/")
        picture(wall, "projector")
        wall.click("#slide")
        expect(wall.locator(".big-clock")).to_be_visible()
        wall.close()
        enter_results(page)

        draw_and_publish(page, "第二轮")
        follow(page, "选手")
        follow(page, NAMES[-1])
        unfold(page, "退赛")
        page.get_by_label("由补位选手顶上").check()
        press(page, "确定退赛")
        follow(page, "赛事管理")
        expect(page.locator("#next")).to_contain_text("补位选手 Filler")
        enter_results(page)
        draw_and_publish(page, "第三轮")
        enter_results(page)

        # Lots differ from one tournament to the next, and with them the Swiss tables.
        page.goto(base + "leaderboard/")
        rank = page.locator("tbody tr", has_text=NAMES[0]).locator(".rank").inner_text()
        page.goto(base + "rounds/1/")
        page.locator(".tile", has_text=NAMES[0]).click()
        follow(page, "第 1 盘")
        follow(page, "更正得分")
        boxes = page.locator("[data-points]")
        for box in boxes.all():
            box.fill(str(-int(box.input_value())))
        page.get_by_label("原因").fill("正负号抄反了")
        press(page, "更正第 1 盘的得分")
        expect(page.locator(".consequences")).to_contain_text(f"{NAMES[0]} (1)：第 {rank} 名变为")
        press(page, "保存这些更改")
        expect(page.locator("main")).to_contain_text("正负号抄反了")
        page.goto(base + "leaderboard/")
        picture(page, "standings")

        follow(page, "赛事管理")
        make_the_cut(page, 16)
        for seed in ("十六强", "八强"):
            draw_and_publish(page, seed)
            enter_results(page)
        make_the_cut(page, 4)
        draw_and_publish(page, "决赛")
        enter_results(page)
        press(page, "结束比赛")
        expect(page.locator("tbody .rank")).to_have_count(22)
        expect(page.locator("main")).to_contain_text("成绩校验码")
        follow(page, "淘汰赛对阵图")
        expect(page.locator(".on-screen .bracket .on")).to_have_count(13)
        expect(page.locator(".champions")).to_contain_text(f"冠军 {NAMES[0]}")
        picture(page, "bracket")
        for path in (
            "leaderboard/",
            "teams/",
            "chart/",
            "bracket/",
            "players/",
            "regulations/",
            "",
        ):
            assert phone.goto(base + path).ok

        def pages():
            return [page.goto(base + path) and page.inner_text("main") for path in PAGES]

        before = pages()
        assert installation.run("rebuild").returncode == 0
        assert pages() == before

    assert installation.run("verify").stdout.splitlines()[-1].startswith("The ledger is sound")
