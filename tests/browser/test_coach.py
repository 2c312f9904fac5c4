"""The coach in the replay viewer, on a phone and a laptop."""

import pytest
from playwright.sync_api import expect

from gameplay.matches.commands import upload_record
from gameplay.rules.record import write_record
from gameplay.rules.registry import rules_for
from gameplay.rules.simulation import simulate
from tests.browser.accessibility import assert_accessible
from tests.browser.steps import follow, press
from tests.factories import MatchFactory, system
from tests.services import Installation
from tests.web import url

RULES = rules_for("daer", {}, 4)
# Its first hand has a plain mistake.
RECORD = "".join(write_record(RULES, "甲乙丙丁", simulate(RULES, 2, "b"))).encode()
SHOWN = ".decision:visible"


def public_match():
    match = MatchFactory(public=True)
    upload_record(system(), match.stream, RECORD)
    return url("replay", match.stream)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    installation = Installation(tmp_path_factory.mktemp("coach"))
    path = installation.fill(public_match)
    with installation.serve() as site:
        site.replay = site.url + path
        yield site


def ask(page, button):
    page.set_default_timeout(90_000)  # The first review waits for a child process to start.
    press(page, button)
    page.wait_for_selector(SHOWN)
    page.set_default_timeout(30_000)


def is_in_sight(page, selector):
    box = page.locator(selector).first.bounding_box()
    return 0 <= box["y"] <= page.viewport_size["height"] - box["height"]


def test_a_visitor_tries_the_costliest_decision_on_a_phone(site, open_page):
    page = open_page(phone=True)
    page.goto(site.replay)
    ask(page, "教练点评")
    expect(page.locator(f"{SHOWN} .reason").first).to_contain_text("：")
    assert all(is_in_sight(page, part) for part in (".felt", ".buttons", f"{SHOWN} .reason"))
    assert_accessible(page)

    costliest = page.locator(".costliest:visible button").first
    move, seat = (costliest.get_attribute(name) for name in ("data-move", "data-seat"))
    page.get_by_label("先自己试").check()
    page.keyboard.press(seat)
    expect(page.locator(".player .face-down")).to_have_count(2)
    costliest.click()
    expect(page.locator("#viewer")).to_have_attribute("data-move", move)
    expect(page.locator(f"{SHOWN} .question")).to_be_visible()
    for spoiler in (".answer", ".move-list", ".prospects"):
        expect(page.locator(f"{spoiler}:visible")).to_have_count(0)
    assert_accessible(page)

    page.click(f"{SHOWN} [data-pick='0']")
    expect(page.locator(f"{SHOWN} h3:visible")).to_have_text("您的选择 · ✓ 最好的打法")
    expect(page.locator(f"{SHOWN} li:visible")).to_have_count(2)

    page.get_by_label("先自己试").uncheck()
    expect(page.locator(f"{SHOWN} h3:visible")).to_contain_text("约亏")
    page.wait_for_url(f"**/1/{move}/?seat=*")
    page.reload()
    expect(page.locator(f"{SHOWN} h3:visible")).to_contain_text("约亏")

    follow(page, "下一盘")
    page.wait_for_selector("#viewer[data-hand='2'].coaching")
    press(page, "关闭点评")
    expect(page.get_by_role("button", name="自己试试")).to_be_visible()
    assert is_in_sight(page, ".buttons")


def test_an_opened_file_has_the_coach_beside_its_table(site, open_page):
    page = open_page(locale="en-GB")
    page.goto(site.url + url("open_record"))
    page.set_input_files("[type=file]", {"name": "a", "mimeType": "text/plain", "buffer": RECORD})
    press(page, "Open it")
    ask(page, "Try it yourself")
    expect(page.locator(f"{SHOWN} h3:visible")).to_contain_text("What do you do?")

    page.keyboard.press("0")
    expect(page.get_by_label("Try it first")).not_to_be_checked()
    choices = page.locator(f"{SHOWN} li")
    page.click(f"{SHOWN} [data-coach=all]")
    expect(choices.filter(visible=True)).to_have_count(choices.count())

    chart = page.locator(".prospects > svg")
    chart.click(position={"x": chart.bounding_box()["width"] - 4, "y": 20})
    expect(page.locator(".felt .outcome")).to_be_visible()
    expect(page.locator("[data-percents]")).to_have_count(3)
    assert_accessible(page)

    page.context.set_offline(True)
    press(page, "Close the coach")
    press(page, "Ask the coach")
    expect(page.locator(".coach-bar")).to_be_visible()
