"""The scorer's page on a hall's plain HTTP, with the network coming and going."""

import pytest
from playwright.sync_api import expect

from gameplay.rules.registry import GAMES
from tests.browser.conftest import HALL
from tests.browser.scoring import Fingers, Organizer
from tests.browser.steps import press
from tests.gameplay.rules.daer.scripts import moves
from tests.services import Installation

DEAL = {"type": "deal", "dealer": 0}
TEN = moves(
    "0 discard 陆; 1 draw 贰; 0 peng 贰; 0 discard 陆; 1 draw 拾; 1 peng 拾; 1 discard 玖;"
    "3 chi 玖 捌玖拾; 3 discard 一; 0 draw 七"
)


@pytest.fixture(scope="module")
def organizer(chromium, tmp_path_factory):
    hosts = {"PAIJU_ALLOWED_HOSTS": f"127.0.0.1,{HALL}"}
    with Installation(tmp_path_factory.mktemp("hall"), **hosts).serve() as site:
        yield Organizer(chromium.new_context().new_page(), site)


class Table:
    def __init__(self, organizer, open_page):
        self.organizer, self.open_page = organizer, open_page
        self.match = organizer.open_table()
        self.link = organizer.link_of(self.match).replace("127.0.0.1", HALL)

    def scan(self, page=None):
        page = page or self.open_page(phone=True)
        page.goto(self.link)
        assert page.evaluate("!isSecureContext && !crypto.randomUUID")
        return page, Fingers(page, GAMES["daer"])

    def stored(self):
        return list(self.organizer.record_of(self.match).events.values())[1:]


@pytest.fixture
def table(organizer, open_page):
    return Table(organizer, open_page)


def test_ten_moves_without_a_network_survive_closing_the_page(table, screenshot):
    phone, fingers = table.scan()
    fingers.play(DEAL)
    phone.context.set_offline(True)
    for move in TEN:
        fingers.make(move)
    expect(phone.locator("#status")).to_contain_text("10")
    screenshot(phone, "offline")
    assert (fingers.taps, table.stored()) == (1 + 14, [])
    phone.close()

    phone.context.set_offline(False)
    phone, fingers = table.scan(phone.context.new_page())
    fingers.saved()

    assert table.stored() == TEN


def test_a_tap_whose_answer_is_lost_is_stored_once(table):
    phone, fingers = table.scan()
    fingers.play(DEAL)
    phone.route("**/taps/", lambda route: (_deliver(table, route), route.abort()), times=1)

    fingers.make(TEN[0])
    expect(phone.locator("#status")).to_have_class("warn")
    assert table.stored() == TEN[:1]
    fingers.make(TEN[1])
    fingers.saved()

    assert table.stored() == TEN[:2]


def _deliver(table, route):
    address = route.request.url.replace(HALL, "127.0.0.1")
    table.organizer.page.request.fetch(address, method="POST", data=route.request.post_data_json)


def test_the_queue_stops_at_a_refusal_and_is_mended(table):
    phone, fingers = table.scan()
    fingers.play(DEAL)
    phone.context.set_offline(True)
    # The scorer misses a peng, and takes back a slip.
    for move in [*TEN[:5], *TEN[6:8], *moves("3 discard 十")]:
        fingers.make(move)
    fingers.tap("#undo")
    phone.context.set_offline(False)

    expect(phone.locator("#held ol li")).to_have_count(2)
    assert table.stored() == TEN[:5]
    phone.reload()
    press(phone, "先补记或撤销一步")
    fingers.make(TEN[5])
    press(phone, "重新发送")
    fingers.saved()

    assert table.stored() == TEN[:8]


def test_two_phones_cannot_overwrite_each_other(table):
    one, first = table.scan()
    first.play(DEAL)
    other, second = table.scan()
    other.context.set_offline(True)
    second.make(moves("0 discard 一")[0])
    first.play(TEN[0])
    other.context.set_offline(False)

    expect(other.locator("#held")).to_contain_text("另一部手机")
    press(other, "删除")
    second.play(TEN[1])

    assert table.stored() == TEN[:2]
    expect(one.locator("#place")).to_contain_text("第 3 步")


def test_steps_outlast_a_revoked_link(table):
    phone, fingers = table.scan()
    fingers.play(DEAL)
    desk = table.organizer.page
    desk.on("dialog", lambda dialog: dialog.accept())
    desk.goto(f"{table.organizer.site.url}/matches/{table.match}/link/")
    desk.click("main form button")
    expect(desk.locator(".notice.success")).to_be_visible()

    fingers.make(TEN[0])
    expect(phone.locator("#status")).to_have_class("bad")
    table.link = table.organizer.link_of(table.match).replace("127.0.0.1", HALL)
    table.scan(phone)[1].saved()

    assert table.stored() == TEN[:1]


def test_a_server_in_trouble_says_why_and_the_tap_waits(table):
    phone, fingers = table.scan()
    fingers.play(DEAL)
    phone.route("**/taps/", lambda route: route.fulfill(status=503, json={"message": "磁盘已满"}))

    fingers.make(TEN[0])
    expect(phone.locator("#status")).to_contain_text("磁盘已满")
    phone.unroute("**/taps/")
    fingers.saved()

    assert table.stored() == TEN[:1]
