"""A small competition from an empty database: the organizer on a laptop, a referee on a phone."""

import re

from playwright.sync_api import expect

from gameplay.rules.record import read_record
from gameplay.rules.registry import GAMES
from tests.browser.scoring import Fingers
from tests.browser.steps import follow, press, sign_up
from tests.factories import PASSWORD
from tests.gameplay.rules.daer.scripts import WAITING, moves
from tests.services import ROOT

NAMES = ["赵甲", "钱乙", "孙丙", "李丁", "周戊", "吴己", "郑庚", "王辛"]
RECORD = ROOT / "tests/cases/daer/4-seats-tiers-observed.paiju.jsonl"


def invite(page, role):
    page.get_by_label("身份").select_option(label=role)
    press(page, "生成链接")
    return page.input_value("#link")


def test_the_seven_steps(installation, open_page):
    with installation.serve() as site:
        owner, organizer, referee = open_page(), open_page(), open_page(phone=True)

        # 1. Sign in; create a club; add members; invite an organizer and a referee.
        sign_up(owner, site.link, "负责人")
        owner.click(".menu summary")
        press(owner, "退出登录")
        follow(owner, "登录")
        owner.get_by_label("用户名").fill("负责人")
        owner.get_by_label("密码").fill(PASSWORD)
        press(owner, "登录")
        follow(owner, "创建俱乐部")
        owner.get_by_label("俱乐部名称").fill("虚构牌友会")
        press(owner, "创建俱乐部")
        owner.fill("[name=text]", "\n".join(NAMES))
        press(owner, "预览")
        press(owner, "确认导入")
        follow(owner, "工作人员")
        sign_up(organizer, invite(owner, "组织者"), "组织者")
        sign_up(referee, invite(owner, "裁判"), "裁判")

        # 2. Create a tournament, choose its rule options, and enter players.
        follow(organizer, "创建比赛")
        follow(organizer, "自行设定规程")
        organizer.get_by_label("比赛名称").fill("冬季赛")
        organizer.click("summary >> text=规则选项")
        organizer.get_by_label("碰后摸到第四张成招").check()
        press(organizer, "创建比赛")
        press(organizer, "全选")
        press(organizer, "确认报名")

        # 3. Draw a round from a seed.
        follow(organizer, "去抽签")
        organizer.get_by_label("抽签随机码").fill("二〇二六")
        press(organizer, "抽签排座")
        press(organizer, "公布座位")
        expect(organizer.locator(".tile")).to_have_count(2)

        # 4. Record a hand move by move, by its points alone, and by uploading a record.
        referee.goto(organizer.url)
        referee.click(".tile >> nth=0")
        first, second, _, fourth = referee.locator(".sheet thead .name").all_inner_texts()
        sheet, third = referee.url, referee.locator(".sheet thead .name").nth(2).inner_text()
        follow(referee, "记分")
        fingers = Fingers(referee, GAMES["daer"])
        fingers.play({"type": "deal", "dealer": 0}, *moves("0 discard 九"))
        fingers.tap("#undo")
        expect(referee.locator("#place")).to_contain_text("第 1 步")
        fingers.saved()
        fingers.play(*moves("0 discard 玖; 1 draw 十; 1 win"))
        reveal = referee.locator("[data-form=reveal]")
        for card in WAITING + "一":
            reveal.locator(f'[data-card="{card}"]').click()
        reveal.locator("[data-rub-out]").click()
        expect(reveal.locator("output")).to_have_text("20 / 20")
        press(referee, "记录")
        expect(referee.locator(".verdict")).to_contain_text("(1 + 1) × 2 = 4")

        fingers.play({"type": "deal", "dealer": 1}, *moves("1 discard 一"))
        fingers.tap("#name-2")
        fingers.tap("[data-open=chi]")
        referee.fill("[data-form=chi] [name=melds]", "一二四")
        press(referee, "记录")
        expect(referee.locator("#held")).to_contain_text("“一二四”不能成为一列")
        press(referee, "修改")
        referee.fill("[data-form=chi] [name=melds]", "一二三")
        press(referee, "记录")
        fingers.saved()
        fingers.play(*moves("2 discard 一"))
        expect(referee.locator("#scene .alarm")).to_contain_text("烧比")

        referee.goto(sheet)
        follow(referee, "只记得分")
        referee.get_by_label(first, exact=True).fill("5")
        referee.get_by_label(fourth, exact=True).fill("5")
        referee.get_by_role("button", name="切换正负号").nth(3).click()
        expect(referee.locator("output")).to_have_text("0")
        press(referee, "记录得分")

        organizer.click(".tile >> nth=1")
        follow(organizer, "上传")
        organizer.set_input_files("[type=file]", RECORD)
        press(organizer, "上传牌谱")
        expect(organizer.locator(".sheet tbody tr")).to_have_count(12)

        # 5. See the fouls that the engine found, and penalise one.
        follow(referee, "‹ 冬季赛")
        follow(referee, "裁判台")
        found = referee.locator("#queue li", has_text=f"{third} · 烧比")
        found.get_by_role("button", name="判罚", exact=True).click()
        press(referee, "判罚第 2 盘的犯规")
        referee.goto(sheet)
        expect(referee.locator("tfoot td")).to_have_text(["−2", "+14", "−7", "−5"])

        # 6. Read the leaderboard.
        follow(referee, "‹ 冬季赛")
        follow(referee, "排行榜")
        row = referee.locator("tbody tr", has_text=second)
        expect(row.locator("td").nth(1)).to_have_text("4")
        expect(row).to_contain_text("+14")

        # 7. Step through a recorded match with its cards drawn, and download its record.
        follow(organizer, "回放")
        expect(organizer.locator(".player")).to_have_count(4)
        organizer.click("[data-jump=next]")
        expect(organizer.locator(".told")).to_contain_text("亮垅 九")
        organizer.keyboard.press("ArrowRight")
        expect(organizer).to_have_url(re.compile("/replay/1/3/$"))
        organizer.click("[data-jump=last]")
        expect(organizer.locator(".verdict .groups li")).to_have_count(7)
        with organizer.expect_download() as download:
            follow(organizer, "下载牌谱")
        saved = read_record(download.value.path().read_bytes())
        assert saved.replay.as_json() == read_record(RECORD.read_bytes()).replay.as_json()

        press(organizer, "English")
        expect(organizer.locator("h1")).to_have_text("Round 1, table 2")

    assert installation.run("verify").returncode == 0
