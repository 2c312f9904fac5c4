"""The replay viewer, on a phone."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from gameplay.matches.commands import upload_record
from gameplay.rules.record import read_record, write_record
from gameplay.rules.registry import GAMES, rules_for
from gameplay.rules.simulation import simulate
from tests.browser.accessibility import assert_accessible
from tests.browser.steps import follow, press
from tests.factories import MatchFactory, system
from tests.services import Installation
from tests.web import url

FOULS = Path(__file__).parents[1] / "cases/daer/4-seats-tiers-fouls.paiju.jsonl"
ARCHIVE = Path(__file__).parents[1] / "tournaments/archive/version-1.paiju.zip"
LONG_NAMES = [
    "Alexandra Featherstonehaugh",
    "阿依古丽·买买提明",
    "Maximilian von Habsburg",
    "欧阳建国",
] * 2
AT_EACH_MOVE = """() => [...document.querySelectorAll(".move-list a")].map((move) => {
  move.click();
  const all = (selector) => [...document.querySelectorAll(selector)];
  const felt = document.querySelector(".felt").getBoundingClientRect();
  const screen = { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
  const outside = (box) => (part) => {
    const { left, top, right, bottom } = part.getBoundingClientRect();
    const by = Math.max(box.left - left, box.top - top, right - box.right, bottom - box.bottom);
    return right > left && by > 1;
  };
  return {
    layout: all(".felt [data-slot]").map((slot) => [slot.offsetTop, slot.offsetHeight]).join(),
    outOfSight: [
      ...all(".felt, .bar > *, .told, .scrubber, .buttons > *").filter(outside(screen)),
      ...all(".felt .cards, .felt .chain, .felt .nameplate, .felt .outcome").filter(outside(felt)),
    ].map((part) => part.getAttribute("class")),
  };
})"""
FLYING_AT_A_PENG = """() => {
  const moves = [...document.querySelectorAll(".move-list a")];
  const peng = moves.findIndex((move) => move.textContent.includes("by peng"));
  moves[peng - 1].click();
  moves[peng].click();
  return document.querySelectorAll(".flying").length;
}"""


def public_match():
    record = FOULS.read_bytes()
    match = MatchFactory(public=True, options=read_record(record).rules.options)
    upload_record(system(), match.stream, record)
    return url("replay", match.stream)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    installation = Installation(tmp_path_factory.mktemp("viewer"))
    path = installation.fill(public_match)
    with installation.serve() as site:
        site.replay = site.url + path
        yield site


@pytest.fixture
def page(open_page):
    page = open_page(phone=True, locale="en-GB")
    page.set_default_timeout(90_000)  # The first page waits for a server that has just started.
    return page


def expect_at(page, hand, move):
    page.wait_for_selector(f'#viewer[data-hand="{hand}"][data-move="{move}"]')


def requests_from(page):
    page.wait_for_load_state("networkidle")
    made = []
    page.on("request", lambda request: made.append(request.url))
    return made


def swipe_left(page):
    box = page.locator(".felt").bounding_box()
    session = page.context.new_cdp_session(page)
    for kind, x in (("touchStart", 300), ("touchMove", 200), ("touchMove", 100), ("touchEnd", 0)):
        points = [{"x": x, "y": box["y"] + 30}] if x else []
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})


def test_a_hand_is_stepped_played_and_scrubbed_with_no_request(site, page, screenshot):
    page.goto(site.replay)
    made = requests_from(page)

    swipe_left(page)
    expect_at(page, 1, 2)
    follow(page, "Next ›")
    page.keyboard.press("ArrowRight")
    page.keyboard.press("ArrowRight")
    follow(page, "‹ Previous")
    expect_at(page, 1, 4)
    page.get_by_role("slider").fill("20")
    expect(page.locator(".told .hint")).to_have_text("20")
    page.select_option(".jumps select", label="4×")
    press(page, "Play by itself")
    page.wait_for_selector(".move-list li:nth-child(n+23) [aria-current]")
    page.keyboard.press("w")
    expect(page.locator(".verdict")).to_contain_text("Stock ran out")
    expect(page.locator("[data-play]")).to_have_attribute("aria-pressed", "false")
    page.keyboard.press("2")
    expect(page.locator(".player .face-down")).to_have_count(2)
    expect(page).to_have_url(f"{site.replay}1/40/?seat=2")
    assert made == []

    page.keyboard.press("f")
    expect(page.locator(".controls .notice")).to_contain_text("before the dealer")
    expect(page).to_have_url(f"{site.replay}3/2/?seat=2")
    assert made == [page.url]
    screenshot(page, "viewer")
    assert_accessible(page)


def test_a_moves_link_shows_the_same_without_a_script(site, page, chromium):
    page.goto(f"{site.replay}2/1/")
    page.keyboard.press("3")
    for _ in range(4):
        page.keyboard.press("ArrowRight")

    with chromium.new_context(java_script_enabled=False, locale="en-GB") as context:
        plain = context.new_page()
        plain.goto(f"{site.replay}2/4/?seat=3")
        follow(plain, "Next ›")
        expect(page).to_have_url(plain.url)
        slots = [each.locator("[data-slot]").all_text_contents() for each in (page, plain)]
        assert slots[0] == slots[1]


def test_a_hand_that_does_not_arrive_leaves_the_last_in_place(site, page):
    page.goto(site.replay)
    page.context.set_offline(True)
    page.keyboard.press("]")
    expect(page.locator("#offline")).to_be_visible()
    page.keyboard.press("ArrowRight")
    expect_at(page, 1, 2)


def open_file(site, page, file):
    page.goto(site.url + url("open_record"))
    page.set_input_files("[type=file]", file)
    press(page, "Open it")


def largest_table(game, folder):
    rules = rules_for(game, {}, max(GAMES[game].seats))
    file = folder / "match.paiju.jsonl"
    lines = write_record(rules, LONG_NAMES[: rules.seats], simulate(rules, 2, "phone"))
    file.write_text("".join(lines), "utf-8")
    return file


@pytest.mark.parametrize("game", GAMES)
def test_each_games_largest_table_is_steady_and_fits(site, page, screenshot, tmp_path, game):
    open_file(site, page, largest_table(game, tmp_path))
    page.wait_for_selector(".fitted")
    follow(page, "Next hand")
    expect_at(page, 2, 1)

    for width, height in ((1366, 768), (640, 360), (360, 640)):
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("() => new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
        moves = page.evaluate(AT_EACH_MOVE)
        assert len({move["layout"] for move in moves}) == 1
        assert [move["outOfSight"] for move in moves if move["outOfSight"]] == []
        screenshot(page, f"viewer-{game}-{width}")
    expect(page.locator(".verdict")).to_be_visible()
    assert_accessible(page)


@pytest.mark.parametrize(("motion", "flying"), [("no-preference", 3), ("reduce", 0)])
def test_a_claim_moves_the_cards(site, page, motion, flying):
    page.emulate_media(reduced_motion=motion)
    page.goto(site.replay)
    page.wait_for_selector(".fitted")

    assert page.evaluate(FLYING_AT_A_PENG) == flying
    expect(page.locator(".flying")).to_have_count(0)


def test_an_opened_archive_outlasts_a_change_of_language_and_back(site, page):
    open_file(site, page, ARCHIVE)
    page.click(".tile >> nth=2")
    expect(page.locator(".replay-head")).to_contain_text("Round 2, table 1")
    page.go_back()
    expect(page.locator(".tile")).to_have_count(4)
    press(page, "中文")
    expect(page.locator(".tile").first).to_contain_text("第 1 轮 第 1 桌")


def test_an_opened_record_outlasts_a_change_of_language_and_back(site, page, tmp_path):
    open_file(site, page, largest_table("daer", tmp_path))
    page.wait_for_selector(".fitted")
    follow(page, "Next hand")
    expect_at(page, 2, 1)
    follow(page, "Next ›")

    press(page, "中文")
    expect(page.locator(".bar h2")).to_have_text("第 2 盘")
    expect_at(page, 2, 2)
    page.click(".leave")
    page.wait_for_selector("[type=file]")
    page.go_back()
    expect_at(page, 2, 2)

    other_tab = page.context.new_page()
    other_tab.goto(page.url)
    expect(other_tab.locator("#not-held")).to_be_visible()
