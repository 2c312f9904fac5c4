"""A visitor's phone, from the event's page to a certificate, and a town's website."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.steps import follow, press
from tests.factories import PASSWORD, AccountFactory, ClubFactory, draw, system
from tests.services import Installation
from tests.tournaments.days import play
from tests.tournaments.paperwork.events import LONG_NAMES, LONG_UNITS
from tests.tournaments.public.festivals import describe, festival, in_days, picture, play_to_the_end
from tournaments.entries.commands import enter_guests
from tournaments.publicity.pictures import remove_picture


def three_festivals():
    club = ClubFactory(owner=AccountFactory(username="owner"))
    coming, running, over = (festival(club, minutes=50) for _ in range(3))
    remove_picture(system(), coming.pk, "logo")
    guests = [(name, LONG_UNITS[0]) for name in (*LONG_NAMES, "冯春梅")]
    enter_guests(system(), running.pk, guests)
    describe(running, first_day=in_days(0))
    play(running)
    draw(running)
    describe(over, first_day=in_days(-30))
    play_to_the_end(over)
    return [f"/tournaments/{each.pk}/" for each in (coming, running, over)]


@pytest.fixture(scope="module")
def hall(tmp_path_factory):
    installation = Installation(tmp_path_factory.mktemp("event"))
    paths = installation.fill(three_festivals)
    with installation.serve() as site:
        yield site.url, *paths


@pytest.fixture
def check(screenshot):
    def accessible(page, name):
        assert_accessible(page)
        screenshot(page, name)

    return accessible


def organizer_at(page, site, path):
    page.goto(f"{site}/sign-in/?next={path}")
    page.fill("[name=username]", "owner")
    page.fill("[name=password]", PASSWORD)
    page.click("main button")
    page.wait_for_url(site + path)
    return page


def test_a_team_signs_up_from_the_page_that_the_organizer_made(hall, open_page, check):
    site, coming, *_ = hall
    phone, desk = open_page(phone=True), organizer_at(open_page(phone=True), site, coming)
    phone.goto(site)
    check(phone, "event-home")
    phone.goto(site + coming)
    check(phone, "event-before")

    desk.get_by_text("编辑本页").click()
    check(desk, "event-editing")
    follow(desk, "标志和题图")
    photo = {"name": "a.jpg", "mimeType": "image/jpeg", "buffer": picture((3000, 1400), "JPEG")}
    desk.set_input_files("#banner-file", photo)
    desk.click("button[value=banner]")
    expect(desk.get_by_role("img", name="题图")).to_have_js_property("naturalWidth", 1400)
    check(desk, "event-pictures")
    expect(phone.locator("img.banner")).to_have_js_property("naturalWidth", 1400)

    follow(phone, "我要报名")
    check(phone, "event-sign-up")
    follow(phone, "团体报名")
    phone.get_by_label("参赛单位").fill("竹桥镇")
    for row, name in enumerate(["陈德华", "何玉兰"], 1):
        phone.fill(f"[name=name{row}]", name)
        phone.select_option(f"[name=sex{row}]", "female")
        phone.fill(f"[name=birth_year{row}]", "1955")
    check(phone, "event-team")
    phone.get_by_role("button", name="我要报名").dblclick()
    expect(phone.locator("main .notice:visible")).to_have_count(2)
    check(phone, "event-signed-up")


def test_a_card_opens_its_players_day_which_keeps_up_and_is_remembered(hall, open_page, check):
    site, _, running, _ = hall
    phone, desk = open_page(phone=True), organizer_at(open_page(), site, f"{running}announcements/")
    for entry in (11, 3):
        # What the card's code holds, so the results take no tap at all.
        phone.goto(f"{site}{running}day/{entry}/")
        expect(phone.locator(".own-rounds")).to_contain_text("本桌第")
        check(phone, f"event-my-day-{entry}")

    desk.get_by_label("通知内容").fill("第三轮推迟十分钟。")
    press(desk, "发布通知")
    check(desk, "event-announcements")
    expect(phone.get_by_text("第三轮推迟十分钟。")).to_be_visible()

    phone.click(".crumb a")
    check(phone, "event-playing")
    follow(phone, "找座位")
    expect(phone.locator("h1")).to_contain_text("孙建国")
    press(phone, "不再记住我")
    phone.fill("#q", "qxy")
    phone.press("#q", "Enter")
    follow(phone, "我的座位和成绩")
    expect(phone.locator("h1")).to_contain_text("钱秀英")


def test_a_winner_finds_their_certificate(hall, open_page, check):
    site, *_, over = hall
    phone = open_page(phone=True)
    phone.goto(site + over)
    check(phone, "event-finished")
    phone.get_by_role("link", name="查看获奖名单").click()
    phone.locator("#winners a").first.click()
    check(phone, "event-my-day-finished")

    follow(phone, "我的证书")

    expect(phone.locator(".certificate").first).to_contain_text("一等奖")
    check(phone, "event-certificate")


def test_a_towns_website_frames_the_standings_and_reads_the_api(hall, open_page, check):
    site, _, running, _ = hall
    page = organizer_at(open_page(phone=True), site, f"{running}website/")
    check(page, "event-website")
    snippet = page.input_value("#snippet")

    class Town(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Type", "text/html; charset=utf-8")
            self.end_headers()
            self.wfile.write(snippet.encode())

    with ThreadingHTTPServer(("127.0.0.1", 0), Town) as town:
        threading.Thread(target=town.serve_forever, daemon=True).start()
        page.goto(f"http://127.0.0.1:{town.server_port}/")
        town.shutdown()

    expect(page.frame_locator("iframe").locator("tbody tr")).to_have_count(12)
    read = "address => fetch(address).then((answer) => answer.status)"
    statuses = [page.evaluate(read, f"{site}/api/v1{running}{r}/") for r in ("event", "sign-ups")]
    assert statuses == [200, 403]
    page.goto(f"{site}{running}embed/")
    check(page, "event-embedded")
