import io
import re
from pathlib import Path
from uuid import UUID

from playwright.sync_api import expect
from pypdf import PdfReader

from clubs.members.commands import add_members
from clubs.models import Club
from gameplay.matches.commands import confirm_match
from ledger import jobs
from tests.browser.accessibility import assert_accessible
from tests.browser.steps import follow, press, sign_up
from tests.factories import system
from tests.gameplay.hand_search.libraries import hand_with, rows_of, upload
from tests.scoring.evenings import start

NOTE = "留住红牌，等的就是这一张。"


def a_red_hand():
    """Runs in the installation. Gives the page of a player who has won a 红胡 there."""
    club, (events, winner) = Club.objects.get(), hand_with("hong")
    names = ["欧阳红梅", "买买提·艾力·吐尔逊江·阿不都热合曼", "司马长风", "上官秋月"]
    people = [*map(UUID, add_members(system(), club.id, names)["people"])]
    match = start(club, people[-winner:] + people[:-winner])
    upload(match, events)
    confirm_match(system(), match.stream)
    jobs.catch_up()
    return f"/clubs/{club.id}/players/{people[0]}/"


def write_a_note(page, screenshot):
    """From the hand's last move. Looking at another move meanwhile does not take the note there."""
    last = int(page.locator("#viewer").get_attribute("data-move"))
    page.click("[data-jump=previous]")
    expect(page.locator(".annotate")).to_be_in_viewport(ratio=1)
    page.click(".annotate")
    page.keyboard.type(NOTE)
    expect(page.get_by_role("button", name="保存批注")).to_be_in_viewport(ratio=1)
    assert_accessible(page)
    screenshot(page, "note-writing")
    page.click("[data-jump=first]")
    press(page, "保存批注")
    expect(page).to_have_url(re.compile(f"/replay/1/{last - 1}/$"))
    expect(page.locator(".remarks")).to_contain_text(NOTE)
    screenshot(page, "note")


def share(page, button):
    press(page, button)
    page.wait_for_url(re.compile("#shared-"))
    return page.locator(":target input[readonly]").input_value()


def test_a_players_red_hand_is_two_taps_away_and_is_noted_and_shared_on_a_phone(
    demo, open_page, screenshot
):
    player = demo.fill(a_red_hand)
    with demo.serve() as site:
        page = open_page(phone=True)
        sign_up(page, site.link, "管理员")
        page.goto(site.url + player)

        page.get_by_role("link", name=re.compile("红胡.*× 1")).click()
        expect(page.locator(".found-hands > li")).to_have_count(1)
        assert_accessible(page)
        screenshot(page, "hands")
        page.click(".found-hands .tile")
        expect(page).to_have_url(re.compile("/replay/1/"))
        expect(page.locator("main")).to_contain_text("红胡")

        write_a_note(page, screenshot)
        page.click("text=分享或收录这一盘")
        follow(page, "用链接分享")
        nameless = share(page, "生成不带姓名的链接")
        page.goto(page.url.partition("#")[0])
        named = share(page, "生成带姓名和批注的链接")
        assert_accessible(page)
        screenshot(page, "sharing")
        stranger = open_page(phone=True)
        stranger.goto(named)
        follow(stranger, "下一批注")
        expect(stranger.locator(".remarks")).to_have_text(NOTE)
        expect(stranger.locator(".felt")).to_contain_text("欧阳红梅")
        assert_accessible(stranger)
        screenshot(stranger, "shared")
        stranger.goto(nameless)
        stranger.click("[data-jump=last]")
        expect(stranger.locator(".felt")).to_contain_text("红胡")
        assert not re.search(f"欧阳|{NOTE}|示例牌友会", stranger.content())
        screenshot(stranger, "shared-nameless")
        page.locator("button:text-is('作废')").first.click()
        expect(page.locator("main")).to_contain_text("链接已作废")
        stranger.reload()
        expect(stranger.locator("h1")).to_have_text("这个链接已失效。")

        page.goto(site.url + player)
        follow(page, "查看该选手的牌谱")
        page.click(".chosen a")
        follow(page, "更早的牌谱")
        page.click("text=按选手、名堂、日期等查找")
        page.get_by_label("赢家").fill("oyhm")
        assert_accessible(page)
        press(page, "查找")
        expect(page.locator(".chosen")).to_contain_text("赢家：欧阳红梅")
        page.click("text=下载查到的全部牌谱")
        with page.expect_download() as download:
            follow(page, "CSV 文件")
        rows = rows_of(download.value.path().read_text("utf-8"))
        assert [row["player"] for row in rows if "hong" in row["patterns"]] == ["欧阳红梅"]


def test_a_collection_is_gathered_on_a_phone_and_prints_on_a4(demo, open_page, screenshot, request):
    player = demo.fill(a_red_hand)
    with demo.serve() as site:
        page = open_page(phone=True)
        sign_up(page, site.link, "管理员")
        page.goto(site.url + player)
        follow(page, "查看该选手的牌谱")
        page.get_by_label("选入牌谱集").check()
        screenshot(page, "choosing")
        press(page, "把选中的牌谱加入牌谱集")
        page.get_by_label("加入到").select_option(label="示例牌谱集 Demo Collection")
        press(page, "加入牌谱集")
        page.get_by_role("button", name="上移").last.click()
        expect(page.locator(".collected > li").nth(2)).to_contain_text("欧阳红梅")
        assert_accessible(page)
        screenshot(page, "arranging")
        address = page.locator("#address").input_value()
        page.goto(page.url.partition("#")[0])
        press(page, "一并公开")
        expect(page.locator(".consequences")).to_contain_text("欧阳红梅")
        page.click("main button")
        expect(page.locator("main")).to_contain_text("牌谱集已公开")

        stranger = open_page(phone=True)
        stranger.goto(address)
        expect(stranger.locator(".chapter")).to_have_count(4)
        assert_accessible(stranger)
        screenshot(stranger, "collection")
        folder = request.config.getoption("--screenshots")
        pdf = stranger.pdf(
            prefer_css_page_size=True, path=folder and Path(folder, "collection.pdf")
        )
        sheets = PdfReader(io.BytesIO(pdf)).pages
        assert {(round(p.mediabox.width), round(p.mediabox.height)) for p in sheets} == {(595, 842)}
        assert "".join(p.extract_text() for p in sheets).count("This move is a foul") == 1
        stranger.locator(".words h3 a").first.click()
        expect(stranger.locator(".remarks")).to_contain_text("听牌")
