"""Practice on a phone, over plain HTTP as in a hall."""

import sys

import pytest
from playwright.sync_api import expect

from gameplay.rules.record import read_record
from tests.browser.accessibility import assert_accessible
from tests.browser.conftest import HALL
from tests.browser.playing import answer, decision_of, pick_cards, play_to_the_end
from tests.browser.steps import follow, press
from tests.factories import TournamentFactory
from tests.services import Installation


def event():
    tournament = TournamentFactory(public=True, options={"scoring": "mingtang"})
    return f"/tournaments/{tournament.stream}/"


@pytest.fixture(scope="module")
def site(tmp_path_factory, migrated_database):
    settings = {"PAIJU_TABLE_PACE": "0.05", "PAIJU_ALLOWED_HOSTS": HALL}
    seeded = (sys.executable, "-m", "tests.browser.seeded_practice")
    installation = Installation(tmp_path_factory.mktemp("practice"), seeded, **settings)
    path = installation.with_database(migrated_database).fill(event)
    with installation.serve() as served:
        base = served.url.replace("127.0.0.1", HALL).replace("localhost", HALL)
        yield {"home": f"{base}/", "games": f"{base}/games/", "event": base + path}


@pytest.fixture
def visit(site, open_page):
    def at(name):
        page = open_page(phone=True)
        page.set_viewport_size({"width": 360, "height": 640})
        page.goto(site[name])
        return page

    return at


def test_a_stranger_discards_in_three_taps_then_finishes_and_reviews_the_hand(visit, screenshot):
    page = visit("home")
    assert_accessible(page)
    screenshot(page, "practice-home")

    press(page, "打一盘泸州大贰")
    page.locator(".own-card:not(.locked)").last.click()
    first = decision_of(page)
    screenshot(page, "practice-picked")
    page.locator(".choices .confirm").click()

    expect(page.locator("#table")).not_to_have_attribute("data-decision", first)
    play_to_the_end(page)
    expect(page.locator(".verdict")).to_contain_text("机器人2")
    expect(page.locator(".nameplate", has_text="累计")).to_have_count(3)
    assert_accessible(page)
    screenshot(page, "practice-ended")

    with page.expect_download() as download:
        follow(page, "下载牌谱")
    assert read_record(download.value.path().read_bytes()).replay.hands[0].over

    follow(page, "复盘点评")
    expect(page.locator(".coach-review .decision[data-seat='1']").first).to_be_attached(
        timeout=60_000
    )
    screenshot(page, "practice-coach")
    page.locator("#viewer .leave").click()
    page.get_by_role("button", name="下一盘").dblclick()
    expect(page.locator("h1")).to_have_text("练习 · 第 2 盘")


def test_a_hint_picks_a_card_and_a_lost_answer_or_a_reload_loses_nothing(visit, screenshot):
    page = visit("event")
    screenshot(page, "practice-event")
    page.get_by_role("button", name="和机器人试打一盘").click()
    press(page, "提示")

    expect(page.locator(".choices .confirm.advised")).to_be_visible()
    card = page.locator(".own-card[aria-pressed=true]").get_attribute("data-card")
    expect(page.locator(".advice")).to_contain_text(card)
    assert_accessible(page)
    screenshot(page, "practice-hint")

    first = decision_of(page)
    page.reload()
    expect(page.locator("#table")).to_have_attribute("data-decision", first)

    def lose_answer(route):
        route.fetch(url=route.request.url.replace(HALL, "127.0.0.1"), headers=headers(route))
        route.abort()

    def headers(route):
        sent = route.request.all_headers()
        return {name: sent[name] for name in ("cookie", "x-csrftoken", "content-type")}

    page.route("**/choice/", lose_answer, times=1)
    pick_cards(page)
    with page.expect_response(lambda response: response.status == 409):
        page.locator(".choices .confirm").click()
        expect(page.locator("#cut-off")).to_be_visible()

    expect(page.locator("#table")).not_to_have_attribute("data-decision", first)
    expect(page.locator("#cut-off")).to_be_hidden()


def test_a_sitter_at_four_seats_skips_to_the_result(visit, screenshot):
    page = visit("games")
    screenshot(page, "practice-games")
    page.get_by_role("button", name="和机器人打一盘").first.click()
    page.locator(".play-menu summary").click()
    screenshot(page, "practice-menu")
    follow(page, "难度与规则")
    page.select_option("[name=seats]", "4")
    assert_accessible(page)
    screenshot(page, "practice-setup")
    press(page, "就这样打")
    expect(page.locator(".nameplate")).to_have_count(4)
    page.clock.install()
    skip = page.get_by_role("button", name="直接看结果")
    while not skip.count():
        page.clock.resume()
        play_to_the_end(page)
        hand = page.locator("#table").get_attribute("data-hand")
        # The next hand stays at its deal.
        page.clock.pause_at(page.evaluate("Date.now() / 1000 + 5"))
        press(page, "下一盘")
        expect(page.locator("#table")).not_to_have_attribute("data-hand", hand)
    screenshot(page, "practice-sitter")

    # Its button wakes, and the hand moves on by one frame at most.
    page.clock.fast_forward(400)
    skip.click()

    expect(page.get_by_role("button", name="下一盘")).to_be_visible()


@pytest.mark.parametrize("game", ["changpai", "tiengow", "gupai", "jielong"])
def test_each_other_game_gives_a_hint_and_takes_a_move(visit, screenshot, game):
    page = visit("games")
    page.locator(f"form[action='/practice/{game}/'] button").click()
    press(page, "提示")

    expect(page.locator(".choices .advised")).to_be_visible()
    screenshot(page, f"practice-{game}")
    assert answer(page)
    expect(page.locator(".advice")).to_have_count(0)
