"""A table among friends, on phones and over plain HTTP."""

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.conftest import HALL
from tests.browser.playing import play_to_the_end
from tests.browser.steps import follow, press
from tests.factories import PASSWORD, ClubFactory
from tests.gameplay.friends.rooms import member_account
from tests.services import Installation


def club_with_a_member():
    club = ClubFactory()
    return [f"/clubs/{club.id}/", member_account(club, "张伟").username]


@pytest.fixture(scope="module")
def site(tmp_path_factory, migrated_database):
    settings = {"PAIJU_TABLE_PACE": "0.05", "PAIJU_ALLOWED_HOSTS": HALL}
    installation = Installation(tmp_path_factory.mktemp("friends"), **settings)
    path, username = installation.with_database(migrated_database).fill(club_with_a_member)
    with installation.serve() as served:
        yield served.url.replace("127.0.0.1", HALL).replace("localhost", HALL) + path, username


def test_a_member_a_guest_and_a_bot_play_and_meet_again(site, open_page, screenshot):
    def look(page, name):
        assert_accessible(page)
        screenshot(page, f"friends-{name}")

    (address, username), host, guest = site, open_page(phone=True), open_page(phone=True)
    guest.set_viewport_size({"width": 360, "height": 640})
    host.goto(address)
    host.fill("[name=username]", username)
    host.fill("[name=password]", PASSWORD)
    host.click("main button")
    follow(host, "线上")
    look(host, "list")
    host.get_by_role("link", name="开一张线上牌桌").click()
    host.select_option("[name=seats]", "3")
    host.fill("[name=hands]", "1")
    look(host, "new")
    host.locator("main summary", has_text="机器人").click()
    host.select_option("[name=bots]", "simple")
    press(host, "开桌")
    expect(host.locator(".code svg")).to_be_visible()
    look(host, "alone")

    guest.goto(host.locator("#room-link").input_value())
    look(guest, "invited")
    guest.fill("#join [name=name]", "王芳")
    guest.get_by_role("button", name="入座").dblclick()
    expect(host.locator("#seats")).to_contain_text("王芳")
    press(guest, "不玩了，让出座位")
    expect(host.locator("#seats")).not_to_contain_text("王芳")
    guest.fill("#join [name=name]", "王芳")
    guest.get_by_role("button", name="入座").click(delay=100)
    expect(host.locator("#seats")).to_contain_text("王芳")
    look(guest, "seated")
    look(host, "two")

    press(host, "开始，空位由机器人补上")
    for page in (host, guest):
        page.locator("[data-act=ready]").click()
    for page in (host, guest):
        expect(page.locator(".own-card").first).to_be_visible()
        expect(page.locator("#table")).to_contain_text("机器人")
    screenshot(guest, "friends-table")

    play_to_the_end(host, guest)
    for page in (guest, host):
        page.locator(".play-panel").get_by_role("link", name="离开牌桌").click()
    look(host, "over")
    press(host, "原班人马再来一局")
    guest.get_by_role("link", name="下一局已开桌").click()
    press(guest, "入座")
    expect(host.locator("#seats")).to_contain_text("王芳")
    press(host, "取消这一桌")
    expect(guest.get_by_text("这一桌已取消")).to_be_visible()
