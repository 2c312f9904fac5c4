"""The scorer's page reopens without a network in a secure context, which loopback is."""

import pytest
from playwright.sync_api import Error, expect

from gameplay.rules.registry import GAMES
from tests.browser.scoring import Fingers, Organizer
from tests.browser.steps import press
from tests.gameplay.rules.daer.scripts import moves
from tests.services import Installation

DEAL = {"type": "deal", "dealer": 0}
FIRST, SECOND, THIRD = moves("0 discard 陆; 1 draw 贰; 0 peng 贰")
COPY = "caches.match(location.pathname).then((copy) => copy ? copy.text() : '')"


@pytest.fixture(scope="module")
def organizer(chromium, tmp_path_factory):
    with Installation(tmp_path_factory.mktemp("hall")).serve() as site:
        yield Organizer(chromium.new_context(locale="zh-CN").new_page(), site)


def wait_for_copy(phone, words):
    for _ in range(150):
        if words in phone.evaluate(COPY):
            return
        phone.wait_for_timeout(100)
    pytest.fail("The page kept no copy.")


def cut_off(context):
    """Playwright's own switch does not reach a service worker's requests."""
    context.route("**/*", lambda route: route.abort())
    context.set_offline(True)


def reconnect(context):
    context.unroute("**/*")
    context.set_offline(False)


def test_it_reopens_where_it_was_and_online_is_never_the_copy(organizer, open_page):
    match, phone = organizer.open_table(), open_page(phone=True)
    link, context = organizer.link_of(match), phone.context
    phone.goto(link)
    Fingers(phone, GAMES["daer"]).play(DEAL, FIRST)
    wait_for_copy(phone, '"type":"discard","fields":{"seat":"0","card":"陆"}}],"over"')
    cut_off(context)
    phone.close()

    phone = context.new_page()
    phone.goto(link)
    fingers = Fingers(phone, GAMES["daer"])
    expect(phone.locator("#status")).to_contain_text("没有网络")
    expect(phone.locator("#place")).to_have_text("第 1 盘第 2 步")
    fingers.make(SECOND)
    reconnect(context)
    fingers.saved()

    phone.goto("about:blank")
    seq = organizer.api("GET", f"matches/{match}/")["seq"]
    organizer.api("POST", f"matches/{match}/moves/", {"event": THIRD, "expected": seq})
    assert '"type": "peng", "fields": {"seat": "0"' in phone.goto(link).text()
    assert list(organizer.record_of(match).events.values())[1:] == [FIRST, SECOND, THIRD]


def test_a_revoked_links_copy_goes(organizer, open_page):
    match, phone = organizer.open_table(), open_page(phone=True)
    phone.goto(link := organizer.link_of(match))
    wait_for_copy(phone, "state")
    organizer.page.on("dialog", lambda dialog: dialog.accept())
    organizer.page.goto(f"{organizer.site.url}/matches/{match}/link/")
    organizer.page.click("main form button")
    expect(organizer.page.locator(".notice.success")).to_be_visible()

    assert phone.goto(link).status == 403

    assert phone.evaluate(COPY) == ""


def test_a_signed_in_copy_goes_with_its_session(organizer, open_page):
    """Last, since it signs the organizer out."""
    address = f"{organizer.site.url}/matches/{organizer.open_table()}/moves/"
    phone = open_page(phone=True)
    phone.context.add_cookies(organizer.page.context.cookies())
    phone.goto(address)
    wait_for_copy(phone, "组织者")
    cut_off(phone.context)
    phone.reload()
    expect(phone.locator("#status")).to_contain_text("没有网络")
    reconnect(phone.context)

    phone.click(".menu summary")
    press(phone, "退出登录")
    expect(phone.locator(".menu")).to_be_hidden()
    cut_off(phone.context)

    with pytest.raises(Error, match="ERR_"):
        phone.goto(address)
