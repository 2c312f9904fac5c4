"""Pages that follow a change by themselves, and catch up after losing touch."""

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.scoring import Organizer

HIDE = """hidden => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.fixture
def site(migrated):
    with migrated.serve() as served:
        yield served


class Hall(Organizer):
    def begin(self, **regulations):
        self.match = self.open_table(public=True, **regulations)
        self.base = f"tournaments/{self.tournament}/"
        return self

    def score(self, points):
        event = {"type": "result", "deltas": [points, -points, 0, 0]}
        self.api("POST", f"matches/{self.match}/moves/", {"event": event})

    def opened(self, page, path):
        """Gives the page once its stream is open. `fetches` lists what it asks for afterwards."""
        address = path if "//" in path else f"{self.site.url}/{self.base}{path}"
        with page.expect_response(lambda answer: answer.request.resource_type == "eventsource"):
            page.goto(address)
        page.fetches = []

        def note(request):
            # On loopback a scorer's page also fetches what it keeps for use offline.
            if request.url.endswith("/taps/") or "paiju-refresh" in request.headers:
                page.fetches.append(request.method)

        page.on("request", note)
        return page


@pytest.fixture
def hall(site, open_page):
    return Hall(open_page(), site)


def test_the_halls_screens_follow_and_lose_nothing_that_was_typed(hall, open_page, screenshot):
    hall.begin(hands=2, stages=[{"kind": "swiss", "rounds": 2}])
    board = hall.opened(open_page(phone=True), "leaderboard/")
    screen = hall.opened(open_page(), "projector/?only=standings")
    seat = hall.opened(open_page(phone=True), "seat/?q=1")
    control = hall.opened(hall.page, "control/")
    seat.fill("#q", "钱")

    hall.api("POST", f"{hall.base}rounds/1/clock/", {"running": True, "minutes": 30})
    expect(seat.get_by_role("timer")).to_contain_text("29:")
    control.click("#round-clock summary >> nth=0")
    control.fill("#extra-minutes", "7")
    seat.fetches.clear()
    hall.score(777)

    expect(board.locator("#board")).to_contain_text("+777")
    expect(screen.locator("#slide")).to_contain_text("+777")
    expect(control.locator("#next")).to_contain_text("+777")
    expect(control.locator("#extra-minutes")).to_have_value("7")
    expect(control.locator("#extra-minutes")).to_be_focused()
    assert seat.fetches == []
    screenshot(control, "live-control")

    control.fill("#extra-table", "9")
    control.click("button[value=extra]")
    expect(control.locator(".error:visible").first).to_be_visible()
    hall.api("PUT", hall.base, {"title": "改名赛"})
    expect(control.locator("h1")).to_contain_text("改名赛")
    expect(control.locator("#extra-minutes")).to_have_value("7")

    hall.score(1)
    expect(seat.locator(".clock")).to_have_text("本轮结束")
    control.locator("#next button[value=confirm]").click()
    expect(control.locator("#next")).to_contain_text("第 2 轮")
    draft = hall.api("POST", f"{hall.base}draft/", {"number": 2, "seed": "s"})
    hall.api("POST", f"{hall.base}rounds/", {"number": 2, "version": draft["version"]})
    expect(seat.locator("#entry-1 > .hint").first).to_have_text("第 2 轮")
    expect(seat.locator("#q")).to_have_value("钱")
    screenshot(seat, "live-seat")


def test_a_bracket_follows(hall, open_page):
    hall.begin(hands=1, stages=[{"kind": "knockout"}])
    bracket = hall.opened(open_page(), "bracket/")
    picture = bracket.locator("#bracket-1")
    before = picture.inner_html()

    hall.score(777)
    hall.api("POST", f"matches/{hall.match}/confirm/")

    expect(picture).to_contain_text("✓")
    assert "✓" not in before


def test_a_page_says_when_it_is_cut_off_and_catches_up(hall, open_page, screenshot):
    page = hall.begin().opened(open_page(phone=True), "leaderboard/")
    board, notice = page.locator("#board"), page.locator("#cut-off")

    page.context.set_offline(True)
    expect(notice).to_contain_text("未连接")
    assert_accessible(page)
    screenshot(page, "live-cut-off")
    hall.score(100)
    page.context.set_offline(False)
    expect(board).to_contain_text("+100")
    expect(notice).to_be_hidden()

    with page.expect_event("requestfailed", lambda r: r.resource_type == "eventsource"):
        page.evaluate(HIDE, True)
    hall.score(20)
    page.wait_for_timeout(1200)
    expect(board).not_to_contain_text("+120")
    page.evaluate(HIDE, False)
    expect(board).to_contain_text("+120")

    hall.api("PUT", hall.base, {"public": False})
    expect(page.locator("[name=password]")).to_be_visible()


def test_a_page_opens_a_new_stream_after_a_sleep(hall, open_page):
    page = hall.begin().opened(open_page(phone=True), "leaderboard/")

    with page.expect_request(lambda request: request.resource_type == "eventsource"):
        page.evaluate("{ const now = Date.now; Date.now = () => now() + 3600000; }")
    hall.score(100)

    expect(page.locator("#board")).to_contain_text("+100")


def test_an_onlooker_fetches_once_a_second_at_most_and_waits_when_told_to(hall, open_page):
    page = hall.begin().opened(open_page(phone=True), "leaderboard/")
    page.evaluate(
        """() => {
          const real = window.fetch;
          window.times = [];
          window.fetch = (...given) => {
            times.push(performance.now());
            const busy = new Response("", { status: 503, headers: { "Retry-After": "3" } });
            return times.length === 3 ? Promise.resolve(busy) : real(...given);
          };
        }"""
    )
    total = 0
    while page.locator("#cut-off").is_hidden() and total < 200:
        hall.score(1)
        total += 1
        page.wait_for_timeout(100)

    expect(page.locator("#cut-off")).to_contain_text("繁忙")
    expect(page.locator("#cut-off")).to_be_hidden()
    expect(page.locator("#board")).to_contain_text(f"+{total}")
    first, second, refused, again, *_ = page.evaluate("times")
    assert min(second - first, refused - second) > 990
    assert again - refused > 2990


def test_a_scorer_hears_of_another_phones_tap_and_fetches_nothing_for_their_own(hall, open_page):
    link = hall.link_of(hall.begin(depth="points").match)
    own, other = (hall.opened(open_page(phone=True), link) for _ in range(2))
    for page in (own, other):
        page.wait_for_timeout(300)
        page.fetches.clear()

    own.click("#call")

    expect(other.locator("#call")).to_have_attribute("aria-pressed", "true")
    own.wait_for_timeout(1000)
    assert (own.fetches, other.fetches) == (["POST"], ["GET"])

    hall.api("DELETE", f"matches/{hall.match}/link/")
    expect(own.locator("#status")).to_have_class("bad")
