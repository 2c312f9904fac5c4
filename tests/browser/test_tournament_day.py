"""A festival of 48 in teams, from the notice to the report.

On the way: three Swiss rounds, a withdrawal, a correction, a cut, a knockout and a final.
"""

import re
from io import BytesIO
from itertools import product

import docx
import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.conftest import HALL
from tests.browser.steps import follow, press, sign_up
from tests.tournaments.public.festivals import TITLE, in_days

# Each of twelve teams has one surname.
NAMES = ["".join(pair) for pair in product("赵钱孙李周吴郑王冯陈褚卫", "甲乙丙丁")]
UNITS = ["".join(pair) + "镇" for pair in product("梅兰竹菊松荷", "山溪")]
# At every table of a round, the players finish in the order in which they entered.
ENTER_RESULTS = """async (tournament) => {
  const csrf = document.querySelector("[name=csrfmiddlewaretoken]").value;
  const rounds = await (await fetch(`/api/v1${tournament}rounds/`)).json();
  for (const { match, entries } of rounds.pop().tables) {
    const order = [...entries].sort((a, b) => a - b), won = 40 - (order[0] % 7) * 3;
    const points = order.length === 4 ? [won, 8, -12, 4 - won] : [won, -4, 4 - won];
    const event = { type: "result", deltas: entries.map((each) => points[order.indexOf(each)]) };
    const answer = await fetch(`/api/v1/matches/${match}/moves/`, {
      method: "POST",
      headers: {
        "Content-Type": "application/json", "X-CSRFToken": csrf, "Idempotency-Key": match,
      },
      body: JSON.stringify({ event }),
    });
    if (!answer.ok) throw new Error(await answer.text());
  }
}"""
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
    """By the API, since the pad and the grid have tests of their own."""
    page.wait_for_selector("#next .tile")
    page.evaluate(ENTER_RESULTS, re.search("/tournaments/[^/]+/", page.url)[0])
    page.reload()
    page.get_by_role("button", name=re.compile("确认已打完的")).click()


def make_the_cut(page, places):
    follow(page, "查看晋级名单")
    expect(page.locator("[name=chosen]:checked")).to_have_count(places)
    press(page, f"确定这 {places} 人晋级")


def plan_and_announce(page):
    follow(page, "创建俱乐部")
    page.get_by_label("俱乐部名称").fill("虚构牌友会")
    press(page, "创建俱乐部")
    follow(page, "比赛")
    follow(page, "创建比赛")
    needs = {"参赛人数": 48, "志愿者人数": 16, "每天可用小时数": 8, "比赛天数": 2}
    for label, number in needs.items():
        page.get_by_label(label).fill(str(number))
    press(page, "生成方案")
    page.locator(".plans .tile", has_text="半决赛").click()
    page.get_by_label("比赛名称").fill(TITLE)
    page.get_by_label("比赛日期").fill(str(in_days(14)))
    press(page, "创建比赛")

    follow(page, "规程")
    unfold(page, "比赛阶段")
    page.fill("[name=stage0_rounds]", "3")
    page.fill("[name=stage1_players]", "16")
    expect(page.locator("[name=stage1_rounds]")).to_be_hidden()
    unfold(page, "桌与局")
    page.get_by_label("每局盘数").fill("1")
    page.get_by_label("每局限时").fill("50")
    unfold(page, "报名与签到")
    page.check("[name=check_in]")
    page.get_by_label("开放网上报名").check()
    press(page, "保存")

    follow(page, "赛事主页")
    unfold(page, "编辑本页")
    follow(page, "日期、地点、日程和联系方式")
    page.fill("[name=organizers]", "主办单位：虚构县文化广电旅游局\n承办单位：虚构县老年人体育协会")
    page.fill("[name=place]", "虚构县文化馆二楼大厅")
    press(page, "保存")


def sign_up_the_last_team(phone):
    follow(phone, "我要报名")
    follow(phone, "团体报名")
    phone.get_by_label("参赛单位").fill(UNITS[-1])
    for row, name in enumerate(NAMES[-4:], 1):
        phone.fill(f"[name=name{row}]", name)
    press(phone, "我要报名")
    expect(phone.locator("main .notice:visible")).to_have_count(4)


def code_on_first_card(page):
    """As a camera reads it, from close by."""
    code = page.locator(".own-code").first
    code.evaluate("code => (code.style.zoom = 3)")
    (read,) = zxingcpp.read_barcodes(Image.open(BytesIO(code.screenshot())))
    return read.text


def hold_the_ceremony(page, wall, base):
    follow(page, "赛事管理")
    follow(page, "大屏幕遥控")
    wall.set_viewport_size({"width": 1280, "height": 720})
    wall.goto(base + "projector/")
    press(page, "个人颁奖")
    for shown, place in enumerate(("季军", "亚军", "冠军"), 1):
        press(page, f"揭晓{place}")
        expect(wall.locator(".winners h3")).to_have_count(shown)
    expect(wall.locator(".place-1 h3")).to_have_text(NAMES[0])
    wall.evaluate("document.getAnimations().forEach((each) => each.finish())")


def closing_report(page):
    with page.expect_download() as download:
        page.locator(".tile", has_text="赛事总结").click()
    file = docx.Document(BytesIO(download.value.path().read_bytes()))
    cells = [cell for table in file.tables for row in table.rows for cell in row.cells]
    return "\n".join(each.text for each in (*file.paragraphs, *cells))


def test_a_festival(migrated, open_page, picture, screenshot):
    migrated.environment["PAIJU_ALLOWED_HOSTS"] = f"127.0.0.1,{HALL}"
    with migrated.serve() as site:
        page, phone = open_page(), open_page(phone=True)
        sign_up(page, site.link.replace("127.0.0.1", HALL), "组织者")
        plan_and_announce(page)
        base = page.url

        phone.goto(base)
        expect(phone.locator(".timetable")).to_contain_text("开幕式")
        picture(phone, "event", phone=True)
        assert_accessible(phone)
        follow(page, "选手")
        pasted = (f"{name}\t{UNITS[place // 4]}" for place, name in enumerate(NAMES[:-4]))
        page.fill("[name=text]", "\n".join(pasted))
        press(page, "预览")
        press(page, "确认导入")
        sign_up_the_last_team(phone)
        page.reload()
        press(page, "批准名额内的全部报名")
        page.get_by_role("button", name="签到", exact=True).first.click()
        expect(page.locator("#players h2")).to_contain_text("已签到 1 人")
        picture(page, "players")
        press(page, "全部签到（47 人）")
        expect(page.locator("#players h2")).to_contain_text("已签到 48 人")
        follow(page, "打印")
        page.locator(".tile", has_text="参赛证").click()
        expect(page.locator(".pass")).to_have_count(48)
        card = code_on_first_card(page)
        page.go_back()

        follow(page, "赛事管理")
        page.get_by_label("抽签随机码").fill("2026")
        press(page, "抽签排座")
        picture(page, "draft")
        press(page, "公布座位")
        press(page, "开始计时")
        expect(page.locator(".clock")).to_have_text(re.compile("49:[0-5]"))
        picture(page, "control")
        unfold(page, "更多")
        screenshot(page, "more-tabs")
        laptop = page.viewport_size
        page.set_viewport_size(phone.viewport_size)
        screenshot(page, "more-tabs-phone")
        assert_accessible(page)
        page.set_viewport_size(laptop)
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
        wall.goto("about:blank")
        enter_results(page)

        # From the card to the player's results takes no tap at all.
        phone.goto(card)
        expect(phone.locator("h1")).to_contain_text(NAMES[0])
        expect(phone.locator(".own-rounds")).to_contain_text("本桌第 1")
        assert_accessible(phone)
        phone.goto("about:blank")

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
        assert_accessible(page)

        follow(page, "赛事管理")
        make_the_cut(page, 16)
        for seed in ("十六强", "八强", "决赛"):
            draw_and_publish(page, seed)
            enter_results(page)
        press(page, "结束比赛")
        expect(page.locator("tbody .rank")).to_have_count(48)
        expect(page.locator("main")).to_contain_text("成绩校验码")
        follow(page, "淘汰赛对阵图")
        expect(page.locator(".on-screen .bracket .on")).to_have_count(13)
        expect(page.locator(".champions")).to_contain_text(f"冠军 {NAMES[0]}")
        picture(page, "bracket")

        hold_the_ceremony(page, wall, base)
        screenshot(wall, "podium")
        assert_accessible(wall)
        wall.close()
        phone.goto(base)
        expect(phone.locator("#winners")).to_contain_text(UNITS[0])
        follow(phone, "光荣榜图片")
        expect(phone.locator(".sharing img").first).to_be_visible()
        phone.goto(card)
        follow(phone, "我的证书")
        expect(phone.locator(".certificate").first).to_contain_text("一等奖")
        for path in ("leaderboard/", "teams/", "chart/", "players/", "regulations/"):
            assert phone.goto(base + path).ok
        phone.close()

        page.goto(base + "leaderboard/")
        sealed = page.locator("#board code").inner_text()
        follow(page, "打印")
        assert_accessible(page)
        report = closing_report(page)
        assert "共有12个单位、48名选手参赛" in report
        assert all(each in report for each in (TITLE, NAMES[0], "虚构县文化馆二楼大厅"))
        assert sealed in re.sub(r"\s", "", report)
        page.locator(".tile", has_text="获奖证书").click()
        expect(page.locator(".certificate").first).to_contain_text(NAMES[0])

        def pages():
            return [page.goto(base + path) and page.inner_text("main") for path in PAGES]

        before = pages()
        assert migrated.run("rebuild").returncode == 0
        assert pages() == before

    assert migrated.run("verify").stdout.splitlines()[-1].startswith("The ledger is sound")
