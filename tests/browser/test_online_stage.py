"""From the organizer's message to a seat, in a private tournament and over plain HTTP."""

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.conftest import HALL
from tests.browser.playing import play_to_the_end
from tests.browser.steps import follow, press
from tests.factories import PASSWORD, ClubFactory, system
from tests.services import Installation
from tests.tournaments.online.stages import online_tournament
from tournaments.entries.commands import add_filler


def qualifiers():
    club, rules = ClubFactory(), {"game": "daer", "table_size": 3, "minutes": 30}
    tournament = online_tournament(2, rounds=2, club=club, title="虚构杯线上预赛", **rules)
    add_filler(system(), tournament.stream)
    return [f"/tournaments/{tournament.stream}/control/", club.owner.username]


@pytest.fixture
def site(tmp_path, migrated_database):
    installation = Installation(tmp_path, PAIJU_TABLE_PACE="0.02", PAIJU_ALLOWED_HOSTS=HALL)
    path, username = installation.with_database(migrated_database).fill(qualifiers)
    with installation.serve() as served:
        yield served.url.replace("127.0.0.1", HALL).replace("localhost", HALL) + path, username


def test_a_player_goes_from_the_link_to_the_seat_and_back(site, open_page, screenshot):
    (control, username), organizer = site, open_page()
    organizer.goto(control)
    organizer.fill("[name=username]", username)
    organizer.fill("[name=password]", PASSWORD)
    organizer.click("main button")
    follow(organizer, "去发链接")
    expect(organizer.locator("textarea")).to_have_count(2)
    messages = [each.input_value() for each in organizer.locator("textarea").all()]
    assert_accessible(organizer)
    screenshot(organizer, "stage-links")
    organizer.get_by_role("button", name="复制").last.click()

    phones = [open_page(phone=True) for _ in messages]
    for left, phone, message in zip((2, 1), phones, messages, strict=True):
        expect(organizer.locator("textarea")).to_have_count(left)
        expect(organizer.locator("[data-copy]").last).to_contain_text("已复制")
        phone.set_viewport_size({"width": 360, "height": 640})
        phone.goto(message.split()[-1])
        press(phone, "是我本人，就用这台设备")
        expect(phone.locator("#day")).to_contain_text(message[:4])
    screenshot(phones[0], "stage-waiting")
    expect(organizer.get_by_text("所有选手都已打开链接。")).to_be_visible()

    follow(organizer, "赛事管理")
    press(organizer, "抽签排座")
    press(organizer, "公布座位")
    button = phones[0].get_by_role("link", name="入座打牌")
    expect(button).to_be_in_viewport(ratio=1)
    assert_accessible(phones[0])
    screenshot(phones[0], "stage-day")
    for phone in phones:
        follow(phone, "入座打牌")
    expect(organizer.get_by_text("2 人中 2 人在线")).to_be_visible()
    press(organizer, "各桌暂停")
    expect(phones[0].locator(".notice:visible")).to_contain_text("暂停")
    assert_accessible(organizer)
    screenshot(organizer, "stage-tables")
    press(organizer, "各桌继续")
    expect(phones[0].locator(".notice:visible")).to_have_count(0)

    for phone in phones:
        phone.locator("[data-act=ready]").click()
    play_to_the_end(*phones)
    phones[0].locator(".button:visible", has_text="离开牌桌").click()

    expect(phones[0].locator(".own-rank")).to_be_visible()
    screenshot(phones[0], "stage-result")
    expect(organizer.get_by_text("现在没有进行中的线上牌桌")).to_be_visible()
