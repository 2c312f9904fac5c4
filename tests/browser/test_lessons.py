"""The lessons and the puzzle on a small phone, over plain HTTP as in a hall."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.conftest import HALL
from tests.services import Installation

SMALL_PHONE = {"width": 360, "height": 640}
LESSONS = 9
# In pixels: with less, the card on offer can't be read.
LEAST_TABLE = 130


@pytest.fixture(scope="module")
def site(tmp_path_factory, migrated_database):
    installation = Installation(tmp_path_factory.mktemp("lessons"), PAIJU_ALLOWED_HOSTS=HALL)
    with installation.with_database(migrated_database).serve() as served:
        yield served.url.replace("127.0.0.1", HALL).replace("localhost", HALL)


@pytest.fixture
def visit(site, open_page):
    def at(path, locale="zh-CN"):
        page = open_page(phone=True, locale=locale)
        page.set_viewport_size(SMALL_PHONE)
        page.emulate_media(reduced_motion="reduce")
        page.goto(site + path)
        return page

    return at


def choose(page, choices, choice):
    if choice["picks"]:
        card = page.locator(f".own-card[data-card={choice['picks'][0]}]").last
        card.click()
        page.locator(".choices .confirm").click()
    else:
        page.locator(".choices button").nth(choices.index(choice)).click()


def go_on(page):
    page.locator("[data-move=next]").click()


def expect_step(page, lesson, step):
    expect(page.locator("h1")).to_have_text(re.compile(rf"^{lesson}\. .* {step}/\d$"))


def assert_fits(page):
    boxes = page.evaluate(
        """[".play-bar", ".table-box", ".play-panel", ".asking > div", ".own-hand"]
             .map((part) => document.querySelector(part).getBoundingClientRect())
             .filter((box) => box.height).map((box) => [box.top, box.bottom])"""
    )
    edges = [round(edge) for box in boxes for edge in box]
    assert edges == sorted(edges)
    assert edges[-1] <= SMALL_PHONE["height"]
    if table := page.locator(".table-box").bounding_box():
        assert table["height"] >= LEAST_TABLE


@pytest.mark.parametrize("locale", ["zh-CN", "en-GB"])
def test_the_lessons_can_be_completed_with_a_slip_at_every_step(visit, screenshot, locale):
    page = visit("/lessons/", locale)
    page.locator("#go-on").click()

    for lesson in range(1, LESSONS + 1):
        expect_step(page, lesson, 1)
        steps = page.evaluate("JSON.parse(document.getElementById('lesson').textContent).steps")
        for number, choices in enumerate((step["choices"] for step in steps), 1):
            name = f"lesson-{locale}-{lesson}-{number}"
            expect_step(page, lesson, number)
            if wrong := next((each for each in choices if not each["right"]), None):
                choose(page, choices, wrong)
                expect(page.locator("#objection")).to_be_visible()
            assert_fits(page)
            screenshot(page, name)
            if choices:
                choose(page, choices, next(each for each in choices if each["right"]))
                expect(page.locator(".play-panel .success")).to_be_visible()
                expect(page.locator("#objection")).to_be_hidden()
                assert_fits(page)
                screenshot(page, f"{name}-done")
            go_on(page)

    expect(page.locator("[data-lesson] .badge:visible")).to_have_count(LESSONS)
    expect(page.locator("[data-while=finished]")).to_be_visible()
    screenshot(page, f"lessons-{locale}")
    page.locator("[data-while=finished] button").click()
    page.wait_for_url("**/practice/daer/")
    expect(page.locator(".own-card").first).to_be_visible()


def test_back_reload_and_skipping_keep_the_place(visit, site):
    page = visit("/lessons/daer/4/")
    skip = page.get_by_role("button", name="跳过")
    skip.click()
    page.reload()
    expect_step(page, 4, 2)
    page.get_by_role("button", name="碰").dblclick()
    expect(page.locator(".play-panel .success")).to_contain_text("6 胡")
    assert_accessible(page)

    page.go_back()
    expect_step(page, 4, 1)
    expect(page.locator(".own-card")).to_have_count(17)
    for step in (2, 3, 4):
        skip.click()
        expect_step(page, 4, step)
    skip.click()
    expect_step(page, 5, 1)
    skip.click()
    expect_step(page, 5, 2)

    page.goto(f"{site}/lessons/")
    expect(page.locator("[data-lesson] .badge:visible")).to_have_count(0)
    assert_accessible(page)
    page.get_by_role("link", name="接着学").click()
    expect_step(page, 5, 2)


def test_a_wrong_card_is_named_and_after_two_the_right_one_is_shown(visit):
    page = visit("/lessons/daer/1/#2")

    for card, name in (("五", "小写的 5"), ("玖", "大写的 9")):
        choose(page, [], {"picks": [card]})
        expect(page.locator("#objection")).to_contain_text(name)

    expect(page.locator(".own-card[aria-pressed=true]")).to_have_attribute("data-card", "伍")
    assert_accessible(page)
    page.get_by_role("button", name="就是这张").click()
    expect(page.locator(".play-panel .success")).to_be_visible()


def test_the_puzzle_is_answered_and_only_the_first_answer_counts(visit, site, screenshot):
    spy = visit("/puzzle/daer/answer/")
    best = spy.locator(".puzzle-choice .cards").first.get_attribute("aria-label")
    page = visit("/lessons/")
    page.get_by_role("link", name="今天的题").click()
    expect(page.locator(".prompt")).to_have_text("这手牌，您打哪一张？")
    screenshot(page, "puzzle")

    choose(page, [], {"picks": [best]})
    expect(page.locator("h1")).to_contain_text("答对了")
    screenshot(page, "puzzle-right")
    assert_accessible(page)
    page.go_back()
    page.locator(f".own-card:not(.locked):not([data-card={best}])").first.click()
    page.locator(".choices .confirm").click()
    expect(page.locator("h1")).to_have_text("还有更好的打法")
    expect(page.get_by_role("link", name="后一天的题")).to_have_count(0)
    screenshot(page, "puzzle-answer")

    page.get_by_role("link", name="前一天的题").click()
    expect(page.locator(".own-card").first).to_be_visible()
    page.get_by_role("link", name="返回").click()
    expect(page.locator("[data-day] .badge:visible")).to_have_text(["✓ 答对了"])
    screenshot(page, "puzzles")
    page.get_by_role("link", name="来历与牌品").click()
    assert_accessible(page)
    screenshot(page, "story")
