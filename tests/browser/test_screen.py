"""The big screen at a festival, steered from a phone; and the bracket on a phone."""

import re

import pytest
from playwright.sync_api import expect

from gameplay.rules.simulation import simulate
from ledger.store import new_key
from tests.browser.accessibility import assert_accessible
from tests.browser.steps import press
from tests.factories import (
    PASSWORD,
    AccountFactory,
    ClubFactory,
    TournamentFactory,
    draw,
    record,
    state,
    system,
)
from tests.services import Installation
from tests.tournaments.days import play, results
from tests.tournaments.paperwork.events import LONG_NAMES, LONG_UNITS
from tests.tournaments.public.festivals import describe, picture
from tournaments.entries.commands import enter_guests
from tournaments.formats.registry import format_of
from tournaments.hall.commands import give_extra_time, start_clock
from tournaments.publicity.announcements import post_announcement
from tournaments.publicity.pictures import set_picture
from tournaments.ranking.cuts import shortlist
from tournaments.rounds.cuts import make_cut

LONG_TITLE = (
    "虚构省虚构市虚构苗族土家族自治县第十二届全民健身运动会暨第三届“非遗传承·重阳杯”"
    "中老年人传统牌类项目泸州大贰邀请赛总决赛"
)
SIZES = [(1280, 720), (1024, 768), (1920, 1080)]
SETTLE = """() => {
  dispatchEvent(new Event("resize"));
  document.body.classList.remove("in-use");
  document.getAnimations().forEach((each) => each.finish());
}"""
# What sticks out of the screen, or out of a box that clips it.
# Only a unit, or in a list a name of over 20 characters, may be cut short.
CUT_OFF = """() => [...document.querySelectorAll("#slide *")].filter((part) => {
  const own = part.getBoundingClientRect();
  if (!own.width || part.closest("svg *, .pictures, .felt *, span.unit")) return false;
  const mayBeCut = part.matches("span.who") && part.textContent.length > 20;
  if (part.dataset.fit && !mayBeCut && part.scrollWidth > part.clientWidth) return true;
  for (let box = part.parentElement; box.id !== "main"; box = box.parentElement) {
    const room = box.getBoundingClientRect();
    if (!box.matches(".body") && getComputedStyle(box).overflow !== "hidden") continue;
    if (getComputedStyle(part).display === "inline") continue;
    const beyond = [own.right - room.right, own.bottom - room.bottom, room.top - own.top];
    if (Math.max(...beyond) > 1) return true;
  }
  return own.bottom > innerHeight + 1 || own.right > innerWidth + 1;
}).map((part) => part.outerHTML.slice(0, 120))"""


def entered(club, title, players, **regulations):
    tournament = TournamentFactory(club=club, title=title, players=0, public=True, **regulations)
    surnames, given = (
        "赵钱孙李周吴郑王冯陈褚卫蒋沈韩杨朱秦尤许何吕施",
        "文秀建桂德淑国玉春志明华兰芬强珍梅平安福顺康宁乐",
    )
    names = [
        *LONG_NAMES,
        *(f"{surnames[n % 23]}{given[n % 24]}{given[n % 7]}" for n in range(players)),
    ]
    units = [*LONG_UNITS, *(f"{a}{b}镇" for b in "山溪桥" for a in "梅兰竹菊松柏荷桂枫柳")]
    units = units[: players // 4]
    enter_guests(
        system(), tournament.pk, [(names[n], units[n % len(units)]) for n in range(players)]
    )
    describe(tournament)
    set_picture(system(), tournament.pk, "logo", picture(colour="teal"))
    return tournament


def cut(tournament, stage):
    listed = shortlist(state(tournament), stage)
    make_cut(system(), tournament.pk, stage, listed.due[: listed.places])


def festivals():
    club = ClubFactory(owner=AccountFactory(username="owner"))
    crowd = entered(club, LONG_TITLE, 550, minutes=50)
    first, second, *_ = draw(crowd)
    events = list(simulate(first.rules, 1, "screen"))
    record(first, *events[:-2])
    record(second, {"type": "result", "deltas": [1280, -640, -320, -320]})
    start_clock(system(), crowd.pk, 1)
    for table in range(3, 13):
        give_extra_time(system(), crowd.pk, 1, table, 5)
    post_announcement(
        system(), crowd.pk, "请各位选手凭参赛证到一楼食堂用餐，下午一点半准时入座。" * 11
    )

    stages = [
        {"kind": "swiss", "rounds": 1},
        {"kind": "knockout", "players": 16, "advance": 2},
        {"kind": "final", "carry": "none"},
    ]
    cup = entered(club, "虚构县第三届“重阳杯”大贰比赛", 48, stages=stages)
    play(cup)
    cut(cup, 1)
    play(cup, format_of(state(cup)).rounds_planned())
    cut(cup, 2)
    draw(cup)
    results(cup)
    return str(crowd.pk), str(cup.pk), str(first.pk), events[-2:]


class Hall:
    def __init__(self, site, crowd, cup, match, last_moves):
        self.site, self.crowd, self.cup = site, crowd, cup
        self.match, self.last_moves = match, last_moves

    def address(self, tournament, path="projector/"):
        return f"{self.site}/tournaments/{tournament}/{path}"

    def remote(self, page, tournament):
        address = self.address(tournament, "projector/remote/")
        page.goto(address)
        page.fill("[name=username]", "owner")
        page.fill("[name=password]", PASSWORD)
        page.click("main button")
        page.wait_for_url(address)
        return page

    def post(self, page, path, body):
        csrf = next(c["value"] for c in page.context.cookies() if c["name"] == "csrftoken")
        headers = {"X-CSRFToken": csrf, "Idempotency-Key": new_key()}
        answer = page.request.post(f"{self.site}/api/v1/{path}", data=body, headers=headers)
        assert answer.ok, answer.text()


@pytest.fixture(scope="module")
def hall(tmp_path_factory):
    installation = Installation(tmp_path_factory.mktemp("screen"))
    made = installation.fill(festivals)
    with installation.serve() as site:
        yield Hall(site.url, *made)


@pytest.fixture
def check(screenshot):
    def fits(screen, name, has_new_parts=True):
        for width, height in SIZES[::-1]:
            screen.set_viewport_size({"width": width, "height": height})
            screen.evaluate(SETTLE)
            assert screen.evaluate(CUT_OFF) == [], (name, width)
        screenshot(screen, f"screen-{name}")
        if has_new_parts:
            assert_accessible(screen)

    return fits


def test_every_slide_fits_with_a_long_title_and_hundreds_of_players(hall, open_page, check):
    screen = open_page()
    for only in ("title", "seating", "clock", "standings", "teams", "announcement"):
        screen.goto(hall.address(hall.crowd, f"projector/?only={only}"))
        expect(screen.locator(f".slide-{only}")).to_be_visible()
        check(screen, f"550-{only}")
    for only in ("seating", "finals", "standings", "bracket"):
        screen.goto(hall.address(hall.cup, f"projector/?only={only}"))
        expect(screen.locator(f".slide-{only}")).to_be_visible()
        check(screen, f"48-{only}", only != "seating")


def test_pages_turn_by_themselves_through_results_and_a_reload(hall, open_page):
    remote, screen = hall.remote(open_page(phone=True), hall.crowd), open_page()
    screen.clock.install()
    screen.goto(hall.address(hall.crowd, "projector/?only=standings"))
    count, slide = screen.locator(".foot b"), screen.locator("#slide")
    screen.clock.pause_at(screen.evaluate("Date.now()") / 1000 + 3)
    tables = remote.request.get(f"{hall.site}/api/v1/tournaments/{hall.crowd}/rounds/").json()
    event = {"type": "result", "deltas": [777, -777, 0, 0]}
    hall.post(remote, f"matches/{tables[0]['tables'][20]['match']}/moves/", {"event": event})
    expect(slide).to_contain_text("+777")
    expect(count).to_have_text("第 1 / 23 页")

    # Ten seconds after the page came up, and eight after it was refreshed.
    screen.clock.run_for(8000)
    expect(count).to_have_text("第 2 / 23 页")
    screen.clock.resume()
    screen.reload()
    expect(count).to_have_text("第 2 / 23 页")
    screen.keyboard.press("PageDown")
    expect(count).to_have_text("第 3 / 23 页")


def test_the_remote_features_a_table_and_puts_up_an_announcement(
    hall, open_page, check, screenshot
):
    remote, screen = hall.remote(open_page(phone=True), hall.crowd), open_page()
    screen.goto(hall.address(hall.crowd))

    remote.get_by_text("聚焦一桌").click()
    remote.get_by_label("桌号").fill("999")
    remote.get_by_label("桌号").press("Enter")
    expect(remote.locator(".notice.error:visible")).to_contain_text("999")
    remote.get_by_label("桌号").fill("1")
    remote.get_by_label("桌号").press("Enter")
    expect(screen.locator(".felt .face-down")).to_have_count(3)
    check(screen, "table")
    for event in hall.last_moves:
        hall.post(remote, f"matches/{hall.match}/moves/", {"event": event})
    expect(screen.locator(".felt .piles.held")).to_have_count(3)
    check(screen, "table-over", has_new_parts=False)
    hall.post(remote, f"tournaments/{hall.crowd}/screen/", {"slide": "table", "table": 2})
    expect(screen.locator(".scoreboard")).to_contain_text("+1280")
    expect(remote.locator("#now")).to_contain_text("第 2 桌")
    check(screen, "table-points", has_new_parts=False)

    remote.get_by_text("显示通知").click()
    remote.get_by_label("通知内容").fill("第二轮推迟十分钟开始。")
    assert_accessible(remote)
    screenshot(remote, "screen-remote")
    press(remote, "发布并上屏")
    expect(screen.locator(".notice-text")).to_have_text("第二轮推迟十分钟开始。")
    check(screen, "announcement", has_new_parts=False)
    press(remote, "自动轮播")
    expect(screen.locator(".slide-seating")).to_be_visible()


def test_the_podium_is_revealed_place_by_place_across_reloads(hall, open_page, check, screenshot):
    remote, screen = hall.remote(open_page(phone=True), hall.cup), open_page()
    screen.goto(hall.address(hall.cup))
    winners = screen.locator(".winners h3")

    press(remote, "个人颁奖")
    expect(screen.locator(".unrevealed")).to_have_count(3)
    remote.get_by_role("button", name="揭晓季军").dblclick()
    expect(winners).to_have_count(1)
    check(screen, "podium-third")
    for page in (remote, screen):
        page.reload()
    expect(winners).to_have_count(1)
    assert_accessible(remote)
    screenshot(remote, "screen-remote-podium")
    press(remote, "揭晓亚军")
    expect(winners).to_have_count(2)
    assert LONG_NAMES[0] not in screen.content().replace("<wbr>", "")
    press(remote, "揭晓冠军")
    expect(screen.locator(".place-1 h3")).to_have_text(LONG_NAMES[0])
    check(screen, "podium", has_new_parts=False)

    hall.post(remote, f"tournaments/{hall.cup}/screen/", {"slide": "team_podium", "revealed": 3})
    expect(screen.locator(".slide-team_podium")).to_be_visible()
    check(screen, "team-podium", has_new_parts=False)


def test_the_bracket_fits_a_phone_and_names_its_champion(hall, open_page, screenshot):
    phone = open_page(phone=True)
    phone.set_viewport_size({"width": 360, "height": 1100})
    phone.goto(hall.address(hall.cup, "bracket/"))

    expect(phone.locator(".champions")).to_contain_text(f"冠军 {LONG_NAMES[0]}")
    expect(phone.locator(".bracket-rounds [open]")).to_contain_text(re.compile(r"决赛.*\+9", re.S))
    phone.locator(".bracket-rounds summary").nth(1).click()
    scrolling = (
        "(all) => all.filter((e) => e.clientWidth > 1 && e.scrollWidth > e.clientWidth).length"
    )
    assert phone.locator("[data-live=brackets] *").evaluate_all(scrolling) == 0
    assert_accessible(phone)
    screenshot(phone, "bracket-phone")
