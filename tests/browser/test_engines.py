"""The pages that phones use most, in Chromium, Firefox and WebKit, by plain HTTP."""

import json
from pathlib import Path

import pytest
from selenium.webdriver import Keys

from gameplay.links.commands import table_paths
from ledger.store import SYSTEM
from tests.browser import engines
from tests.browser.conftest import HALL, PHONE
from tests.factories import ClubFactory, TournamentFactory, draw, system
from tests.gameplay.online.tables import links_to, open_table
from tests.services import Installation
from tournaments.entries.commands import enter_guests
from tournaments.hall.commands import start_clock
from tournaments.result_entry.volunteers import make_link

pytestmark = pytest.mark.slow

ENGINES = ["chromium", "firefox", "webkit"]
NAMES = ["张伟", "钱乙", "孙丙", "李丁", "周戊", "吴己", "郑庚", "王辛"]
# What Safari sends once an input method has taken the Enter for itself.
SAFARIS_ENTER = """const event = new KeyboardEvent("keydown", { key: "Enter", bubbles: true });
    Object.defineProperty(event, "keyCode", { value: 229 });
    document.activeElement.dispatchEvent(event);"""


def a_tournament_for_each():
    made = {}
    for engine in ENGINES:
        tournament = TournamentFactory(players=0, hands=3, public=True)
        enter_guests(system(), tournament.stream, [(name, "") for name in NAMES])
        first, second = draw(tournament)
        start_clock(system(), tournament.stream, 1, 50)
        online = open_table(ClubFactory(), seats=2, hands=1, bots=["", "simple"], wait=3600)
        made[engine] = {
            "link": links_to(online)[0].path,
            "table": f"/matches/{online.stream}/seat/",
            "seat": f"/tournaments/{tournament.stream}/seat/",
            "pad": table_paths(SYSTEM, [first])[first.stream],
            "grid": make_link(system(), tournament.stream, "小王")["path"] + "1/",
            "matches": [str(first.stream), str(second.stream)],
        }
    return made


@pytest.fixture(scope="module")
def hall(tmp_path_factory):
    settings = {"PAIJU_ALLOWED_HOSTS": f"127.0.0.1,{HALL}", "PAIJU_TABLE_PACE": "0.05"}
    installation = Installation(tmp_path_factory.mktemp("engines"), **settings)
    made = installation.fill(a_tournament_for_each)
    with installation.serve() as site:
        yield site, made


@pytest.fixture(scope="module", params=ENGINES)
def engine(request):
    return request.param


@pytest.fixture(scope="module")
def browser(engine, hall):
    site, _ = hall
    with getattr(engines, engine)(site.url.rpartition(":")[2]) as driver:
        visitor = engines.Visitor(driver, site)
        visitor.open("/")
        driver.add_cookie({"name": "django_language", "value": "zh-hans"})
        driver.set_window_size(**PHONE)
        yield visitor


@pytest.fixture
def phone(browser, engine, request):
    yield browser
    assert browser.fits()
    if folder := request.config.getoption("--screenshots"):
        browser.driver.save_screenshot(Path(folder, f"{request.node.originalname}.{engine}.png"))


@pytest.fixture
def links(hall, engine):
    return hall[1][engine]


def totals(phone, match):
    return json.loads(phone.site.get(f"/api/v1/matches/{match}/"))["totals"]


def test_find_my_seat(phone, links):
    phone.open(links["seat"])
    phone.tap("#q")
    phone.type("zw", Keys.ENTER)

    phone.sees("section.panel h2", "张伟")
    phone.sees(".seat-call", "桌")
    shown = phone.driver.execute_script("return document.querySelector('.clock').innerText")
    phone.find(".clock[data-running]")
    minutes, seconds = map(int, shown.split(":"))
    phone.sees(".clock", "{}:{:02}".format(*divmod(60 * minutes + seconds - 2, 60)))


def test_the_scorers_page(phone, links):
    phone.open(links["pad"])
    phone.tap("[data-pane=points]")
    for box, points in zip(range(4), ("6", "-1", "-2", "-3"), strict=True):
        phone.tap(f"[data-form=result] .field:nth-of-type({box + 2}) [data-points]")
        phone.type(points)
    phone.sees("[data-form=result] output", "0")
    phone.tap("[data-form=result] button:not([type])")
    phone.find('#status[data-unsaved="0"]')
    phone.sees("#scene", "+6")

    phone.tap("[data-pane=moves]")
    phone.tap(".turns [data-type=deal]")
    phone.tap("#keys [data-key]")
    phone.find('#status[data-unsaved="0"]')
    last = phone.find("#last").text
    phone.driver.refresh()

    phone.sees("#last", last)
    assert (totals(phone, links["matches"][0]), bool(last)) == ([6, -1, -2, -3], True)


def test_the_grid(phone, links):
    phone.open(links["grid"])
    phone.tap("#table-number")
    phone.type("2", Keys.ENTER, "12")
    first = phone.driver.switch_to.active_element

    phone.driver.execute_script(SAFARIS_ENTER)
    assert phone.driver.switch_to.active_element == first
    phone.type(Keys.ENTER, Keys.ENTER, "-4", Keys.ENTER, "-8", Keys.ENTER)

    phone.sees("#table-2 .state", "✓ 已保存")
    assert totals(phone, links["matches"][1]) == [12, 0, -4, -8]


def test_an_online_table_takes_a_discard_and_checks_its_deal(phone, links):
    phone.open(links["link"])
    phone.find("main form button").submit()
    phone.find(".hero")
    phone.open(links["table"])
    phone.tap("[data-act=ready]")
    phone.find("#table.asked")
    phone.tap(".own-card:not(.locked)")
    phone.tap(".confirm")

    phone.tap(".play-menu:last-child summary")
    phone.tap("[data-act=away]")

    phone.sees(".proof", "本机已核对")
