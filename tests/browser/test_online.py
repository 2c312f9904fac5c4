"""Online tables on phones, over plain HTTP as in a hall."""

import json

import pytest
from playwright.sync_api import expect

from gameplay.online.commands import change_table
from gameplay.online.regulations import LONGEST_WAIT
from gameplay.online.table import Table
from tests.browser.accessibility import assert_accessible
from tests.browser.conftest import HALL
from tests.browser.playing import answer, decision_of, pick_cards, play_to_the_end
from tests.browser.steps import press
from tests.factories import ClubFactory
from tests.gameplay.online.tables import links_to, open_table
from tests.services import Installation

SECONDS = 20
OTHER_GAMES = {"changpai": 4, "tiengow": 4, "gupai": 4, "jielong": 3}


def tables():
    def waiting(*given, **more):
        # However long the tests before its own take.
        return open_table(club, *given, **more, wait=LONGEST_WAIT)

    def with_bots(game, seats):
        return waiting(game, seats, 1, bots=["", *["simple"] * (seats - 1)])

    club = ClubFactory()
    opened = {
        "three": waiting(hands=4, seconds=SECONDS),
        "two": waiting(seats=2, hands=1),
        "aside": waiting(seats=2, hands=1),
        **{game: with_bots(game, seats) for game, seats in OTHER_GAMES.items()},
        **{name: with_bots("tiengow", 4) for name in ("dropped", "replaced")},
        "dealt": waiting(),
    }
    change_table(opened["dealt"].stream, lambda table: setattr(table.state, "deadline", 0))
    change_table(opened["dealt"].stream, Table.pause)
    return {
        name: [f"/matches/{match.stream}/seat/", *(link.path for link in links_to(match))]
        for name, match in opened.items()
    }


@pytest.fixture(scope="module")
def site(tmp_path_factory, migrated_database):
    settings = {"PAIJU_TABLE_PACE": "0.05", "PAIJU_ALLOWED_HOSTS": HALL}
    installation = Installation(tmp_path_factory.mktemp("online"), **settings)
    paths = installation.with_database(migrated_database).fill(tables)
    with installation.serve() as served:
        base = served.url.replace("127.0.0.1", HALL).replace("localhost", HALL)
        yield {name: [base + path for path in each] for name, each in paths.items()}


@pytest.fixture
def sit(site, open_page):
    def at(table, seat, page=None):
        page = page or open_page(phone=True)
        page.goto(site[table][seat + 1])
        press(page, "是我本人，就用这台设备")
        page.wait_for_url(lambda address: "/s/" not in address)
        page.goto(site[table][0])
        return page

    return at


def get_ready(*pages):
    for page in pages:
        page.locator("[data-act=ready]").click()
    for page in pages:
        expect(page.locator("#table")).not_to_contain_class("between")


def held(page):
    groups = page.locator(".own-group").all()
    return [
        [card.get_attribute("data-card") for card in each.locator("button").all()]
        for each in groups
    ]


def asked_for_claims(pages):
    return [page for page in pages if page.locator("[data-move=chi]").count()]


def play_to_a_contested_card(pages):
    """Everybody passes until two can eat one card, which happens in nine hands of ten."""
    while True:
        assert not pages[0].get_by_text("本局结束").count()
        if all(page.locator("[data-act=ready]").count() for page in pages):
            get_ready(*pages)
        if not (asked := [page for page in pages if decision_of(page)]):
            pages[0].wait_for_timeout(50)
            continue
        pages[0].wait_for_timeout(100)
        if len(rivals := asked_for_claims(pages)) == 2 and not any(
            page.locator("[data-move=win]").count() for page in pages
        ):
            return rivals
        answer(asked[0], claims=False)


def test_three_phones_play_a_match_through_a_contest_a_timeout_and_a_reload(sit, screenshot):
    pages = [sit("three", seat) for seat in range(3)]
    screenshot(pages[0], "online-waiting")
    get_ready(*pages)
    dealer = pages[0]

    # A reload returns to the same decision, and then nobody makes it.
    expect(dealer.locator("#table")).to_contain_class("asked")
    decision, cards = decision_of(dealer), held(dealer)
    dealer.reload()
    expect(dealer.locator("#table")).to_have_attribute("data-decision", decision)
    assert held(dealer) == cards
    assert not pages[1].locator(".asking .clock").is_visible()
    expect(dealer.get_by_text("托管中")).to_be_visible(timeout=2000 * SECONDS)
    press(dealer, "取消托管")
    expect(dealer.get_by_text("托管中")).to_be_hidden()

    rivals = play_to_a_contested_card(pages)
    drawer = next(page for page in rivals if page.locator(".near .acting").count())
    (next_seat,) = set(rivals) - {drawer}
    drawer.wait_for_timeout(500)
    screenshot(drawer, "online-table")
    laid = [page.locator(".near .laid li").count() for page in (drawer, next_seat)]
    answer(next_seat)
    expect(next_seat.get_by_text("已选好")).to_be_visible()
    answer(drawer)
    expect(drawer.locator(".near .laid li")).not_to_have_count(laid[0])
    assert next_seat.locator(".near .laid li").count() == laid[1]

    play_to_the_end(*pages)
    # Somebody who reads the coach between hands is called back.
    if not dealer.get_by_text("本局结束").count():
        dealer.locator("[data-act=ready]").click()
        expect(dealer.locator(".ready")).to_be_visible()
        dealer.get_by_role("link", name="复盘点评").click()
        get_ready(*pages[1:])
        dealer.locator("#back-to-table a").click()
        play_to_the_end(*pages)
    while not dealer.get_by_text("本局结束").count():
        get_ready(*pages)
        play_to_the_end(*pages)
    for page in pages:
        expect(page.locator(".proof")).to_contain_text("本机已核对")
    screenshot(dealer, "online-result")
    dealer.get_by_role("link", name="复盘点评").click()
    expect(dealer.locator("#viewer.coaching")).to_be_visible(timeout=60_000)


def test_a_card_is_dragged_tapped_twice_and_greeted_without_being_played(sit, open_page):
    dealer, other = pages = [sit("two", seat) for seat in range(2)]
    get_ready(*pages)
    expect(dealer.locator("#table")).to_contain_class("asked")
    assert_accessible(dealer)
    decision, before = decision_of(dealer), held(dealer)

    card = dealer.locator(".own-card:not(.locked)").last
    card.dblclick()
    assert not dealer.locator(".confirm").count()
    dealer.locator(".own-card").last.drag_to(dealer.locator(".own-group").first.locator("i"))
    after = held(dealer)
    assert after[0] == [before[-1][-1], *before[0]]
    dealer.reload()
    expect(dealer.locator("#table")).to_have_attribute("data-decision", decision)
    assert held(dealer) == after
    dealer.get_by_text("更多").click()
    press(dealer, "理牌")
    assert held(dealer) == before

    other.get_by_text("问候").click()
    press(other, "大家好！")
    expect(dealer.locator(".greeting")).to_have_text("大家好！")

    # A second device comes to the same decision, and the first follows what it does.
    table = dealer.url
    dealer.goto(table + "devices/")
    press(dealer, "生成链接")
    second = open_page(phone=True)
    second.goto(dealer.locator("#device-link").input_value())
    press(second, "是我本人，就用这台设备")
    second.wait_for_url(lambda address: "/s/" not in address)
    for page in (dealer, second):
        page.goto(table)
        expect(page.locator("#table")).to_have_attribute("data-decision", decision)
    pick_cards(second)
    second.locator(".confirm").dblclick()
    expect(dealer.locator("#table")).not_to_have_attribute("data-decision", decision)

    # The first browser's memory of the commitment no longer fits the secret.
    dealer.evaluate(
        """() => {
          const deals = JSON.parse(localStorage["paiju.deals"]);
          deals.push({ ...deals[0] });
          deals[0].commitment = "0".repeat(64);
          localStorage["paiju.deals"] = JSON.stringify(deals);
        }"""
    )
    play_to_the_end(second, other)
    expect(other.locator(".proof")).to_contain_text("本机已核对")
    expect(second.locator(".proof")).to_contain_text("本机没有参与这次洗牌")
    expect(dealer.locator(".proof")).to_contain_text("不符")


@pytest.mark.parametrize(
    ("table", "other", "words"), [("dropped", "", "不符"), ("replaced", "bad", "另一台设备")]
)
def test_a_browser_says_when_its_part_of_the_shuffle_was_lost(sit, open_page, table, other, words):
    def change(route):
        route.continue_(
            post_data=json.dumps(route.request.post_data_json | {"contribution": other})
        )

    page = open_page(phone=True)
    page.route("**/seat/ready/", change)
    get_ready(sit(table, 0, page))

    play_to_the_end(page)

    expect(page.locator(".proof")).to_contain_text(words)


def test_a_player_who_missed_the_deal_says_that_they_have_come(sit, open_page):
    page = open_page(phone=True)

    with page.expect_response("**/seat/ready/") as sent:
        sit("dealt", 0, page)

    assert sent.value.status == 200
    expect(page.locator("#table")).to_contain_class("no-cards")


@pytest.mark.parametrize("game", OTHER_GAMES)
def test_each_other_game_plays_a_hand(sit, screenshot, game):
    page = sit(game, 0)
    get_ready(page)
    for _ in range(2):
        expect(page.locator("#table.asked, #table.ended")).to_be_visible()
        screenshot(page, f"online-{game}")
        answer(page)

    play_to_the_end(page)

    screenshot(page, f"online-{game}-result")
    expect(page.get_by_text("本局结束")).to_be_visible()
    expect(page.locator(".proof")).to_contain_text("本机已核对")


def test_a_claim_beside_a_turn_to_play_can_be_reached(sit):
    """As Changpai's zhao, which few deals bring. So it is added to a first discard's question."""
    dealer, _ = pages = [sit("aside", seat) for seat in range(2)]
    get_ready(*pages)
    expect(dealer.locator("#table")).to_contain_class("asked")
    view = dealer.evaluate(
        "fetch(location.href, { headers: { Accept: 'application/json' } }).then((a) => a.json())"
    )
    view["decision"]["id"] = "with a zhao"
    view["decision"]["choices"].append({"move": {"type": "zhao"}, "picks": None, "html": "召"})

    def stream(route):
        if route.request.resource_type != "eventsource":
            return route.continue_() if route.request.is_navigation_request() else route.abort()
        body = f"event: view\ndata: {json.dumps(view)}\n\n"
        return route.fulfill(body=body, content_type="text/event-stream")

    dealer.route(dealer.url, stream)
    dealer.reload()

    dealer.locator("[data-move=zhao]").click(trial=True, timeout=10_000)
    expect(dealer.locator(".prompt")).to_be_visible()
