"""What a camera, an input method, WeChat and a wrong clock do to the hall's pages, in Chromium."""

import shutil
import subprocess
import sys

import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.conftest import HALL
from tests.browser.steps import press
from tests.browser.test_printing import signed_in
from tests.factories import AccountFactory, ClubFactory, TournamentFactory, draw, system
from tests.services import Installation, missing
from tournaments.hall.commands import start_clock

# The laptop's addresses are read from a file, and the browser maps the hall's name to loopback.
IN_THE_HALL = """
import pathlib, socket, types, psutil
psutil.net_if_stats = lambda: {"WLAN": types.SimpleNamespace(isup=True)}
psutil.net_if_addrs = lambda: {"WLAN": [
    types.SimpleNamespace(family=socket.AF_INET, address=each)
    for each in pathlib.Path("addresses").read_text().split()
]}
from django.core.signals import request_started
from django.conf import settings
def as_if_shared(**_): settings.LISTENS_ON = "0.0.0.0"
request_started.connect(as_if_shared)
import paiju.__main__
"""


def a_round_under_way():
    club = ClubFactory(owner=AccountFactory(username="owner"))
    tournament = TournamentFactory(club=club, players=12, hands=3, public=True)
    draw(tournament)
    start_clock(system(), tournament.stream, 1, 50)
    return str(tournament.stream)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("hall")


@pytest.fixture(scope="module")
def hall(folder):
    (folder / "addresses").write_text(HALL)
    command, hosts = (sys.executable, "-c", IN_THE_HALL), f"127.0.0.1,{HALL}"
    installation = Installation(folder, command, PAIJU_ALLOWED_HOSTS=hosts)
    tournament = installation.fill(a_round_under_way)
    with installation.serve() as site:
        yield site, f"{site.url}/tournaments/{tournament}/"


def scanned(page, folder):
    """The codes on each printed page, from a coarse grey picture that is held askew."""
    pdftoppm = shutil.which("pdftoppm") or missing("pdftoppm", "apt install poppler-utils")
    folder.mkdir()
    pdf = page.pdf(prefer_css_page_size=True, format="A4")
    subprocess.run(
        [pdftoppm, "-r", "150", "-gray", "-png", "-", folder / "p"], input=pdf, check=True
    )
    pictures = (
        Image.open(file).rotate(7, Image.Resampling.BILINEAR, expand=True, fillcolor="grey")
        for file in sorted(folder.iterdir())
    )
    return [[code.text for code in zxingcpp.read_barcodes(picture)] for picture in pictures]


def test_the_printed_codes_are_scanned_and_opened(hall, folder, open_page, screenshot, tmp_path):
    site, tournament = hall
    laptop, phone = signed_in(open_page(), site), open_page(phone=True)
    (folder / "addresses").write_text("")
    laptop.goto(f"{tournament}hall/")
    expect(laptop.get_by_role("button", name="生成海报")).to_have_count(0)
    (folder / "addresses").write_text(HALL)
    expect(laptop.locator("form.panel")).to_contain_text(HALL)
    screenshot(laptop, "hall-check")
    press(laptop, "生成海报")
    laptop.wait_for_url("**/poster/")

    ((link,),) = scanned(laptop, tmp_path / "poster")
    assert link.startswith(f"http://{HALL}:")
    phone.goto(link)
    phone.fill("#q", "1")
    phone.keyboard.press("Enter")
    expect(phone.locator(".seat-call").first).to_contain_text("桌")

    laptop.goto(f"{tournament}print/rounds/1/score-sheets/")
    sheets = scanned(laptop, tmp_path / "sheets")
    assert len(sheets) == 3
    for table, (link,) in enumerate(sheets, 1):
        assert link.startswith(f"http://{HALL}:")
        phone.goto(link)
        expect(phone.locator("#pad h1")).to_contain_text(f"{table} 桌")


def test_chinese_is_composed_in_the_grid(hall, open_page):
    site, tournament = hall
    page = signed_in(open_page(), site)
    page.goto(f"{tournament}grid/1/")
    page.fill("#table-number", "2")
    page.keyboard.press("Enter")
    keyboard, boxes = page.context.new_cdp_session(page), page.locator("#table-2 [name=points]")

    def key(name, code):
        event = {"key": name, "windowsVirtualKeyCode": code}
        for kind in ("rawKeyDown", "keyUp"):
            keyboard.send("Input.dispatchKeyEvent", {"type": kind, **event})

    def compose(letters, chosen):
        for end in range(1, len(letters) + 1):
            caret = {"selectionStart": end, "selectionEnd": end}
            keyboard.send("Input.imeSetComposition", {"text": letters[:end], **caret})
        for name, code in (("ArrowDown", 40), ("ArrowRight", 39), ("Escape", 27), ("Enter", 13)):
            key(name, code)
        keyboard.send("Input.insertText", {"text": chosen})
        # As Safari does.
        key("Enter", 229)

    for seat, (letters, chosen, rest) in enumerate(
        [("12", "１２", ""), ("fu", "负", "4"), ("fu", "负", "8"), ("0", "０", "")]
    ):
        compose(letters, chosen)
        expect(boxes.nth(seat)).to_be_focused()
        page.keyboard.type(rest)
        expect(boxes.nth(seat)).to_have_value(chosen + rest)
        page.keyboard.press("Enter")

    expect(page.locator("#table-2 .state")).to_contain_text("✓ 已保存")
    page.reload()
    assert boxes.evaluate_all("all => all.map((box) => box.value)") == ["12", "-4", "-8", "0"]


def test_wechat_is_told_how_to_print_and_download(hall, open_page, screenshot):
    site, tournament = hall
    page = signed_in(open_page(phone=True), site)
    advice = page.get_by_text("在浏览器打开")
    expect(page.locator("#own-browser")).to_be_hidden()
    page.add_init_script(
        "Object.defineProperty(navigator, 'userAgent', { value: 'MicroMessenger/8.0' });"
        "window.print = () => {};"
    )

    for path, control in (("print/cards/", "[data-print]"), ("spreadsheets/", "a[href$=xlsx]")):
        page.goto(tournament + path)
        expect(advice).to_be_hidden()
        page.locator(control).first.click()
        expect(advice).to_be_in_viewport()
    screenshot(page, "wechat")
    assert_accessible(page)


def test_the_countdown_outlasts_a_set_clock_and_a_sleep(hall, open_page):
    page = open_page(phone=True)
    page.goto(f"{hall[1]}seat/")

    def seconds_left():
        minutes, seconds = page.inner_text(".clock").split(":")
        return 60 * int(minutes) + int(seconds)

    before = seconds_left()
    with page.expect_response("**/clock/"):
        page.evaluate("const now = Date.now; Date.now = () => now() - 7200_000")
    assert before - 30 < seconds_left() <= before + 1

    # After a sleep the date has moved on, and the server has less time than the page's timer.
    page.route("**/clock/", lambda route: route.fulfill(json={"seconds_left": 659}))
    page.evaluate("const now = Date.now; Date.now = () => now() + 2000_000")
    expect(page.locator(".clock")).to_contain_text("10:5")
