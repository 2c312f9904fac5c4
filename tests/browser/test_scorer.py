"""The scorer's page on a phone: every game, every depth, and a foul from the table to the desk."""

from io import BytesIO

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from gameplay.rules.record import read_record
from gameplay.rules.registry import GAMES, rules_for
from gameplay.rules.replay import replay_events
from gameplay.rules.simulation import as_observed, simulate_hands
from tests.browser.accessibility import assert_accessible
from tests.browser.scoring import NAMES, Fingers, Organizer
from tests.browser.steps import follow, press
from tests.gameplay.rules.daer.scripts import WAITING, moves
from tests.services import ROOT, Installation

OBSERVED = ROOT / "tests" / "cases" / "daer" / "4-seats-tiers-observed.paiju.jsonl"
DEAL = {"type": "deal", "dealer": 0}
DAER = GAMES["daer"]


@pytest.fixture(scope="module")
def organizer(chromium, tmp_path_factory):
    with Installation(tmp_path_factory.mktemp("hall")).serve() as site:
        yield Organizer(chromium.new_context(locale="zh-CN").new_page(), site)


def scan(open_page, link):
    phone = open_page(phone=True)
    phone.goto(link)
    return phone


def signed(points):
    return [f"{each:+}".replace("-", "−") if each else "0" for each in points]


def taps_a_move(fingers, events):
    """The reveals apart."""
    counts = []
    for event in events:
        before = fingers.taps
        fingers.play(event)
        counts += [fingers.taps - before] * (event["type"] != "reveal")
        assert fingers.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    print(f"{sum(counts)} taps for {len(counts)} moves")
    return sum(counts) / len(counts)


def test_every_hand_of_an_observed_match(organizer, open_page, screenshot):
    """On a referee's phone, since four of its hands end in a penalty."""
    given = read_record(OBSERVED.read_bytes())
    match = organizer.open_table(options=given.rules.options, hands=12)
    phone = open_page(phone=True)
    phone.context.add_cookies(organizer.page.context.cookies())
    phone.goto(f"{organizer.site.url}/matches/{match}/moves/")

    assert taps_a_move(Fingers(phone, DAER), given.events.values()) <= 1.5

    stored = organizer.record_of(match)
    bare = [{k: v for k, v in event.items() if k != "carry"} for event in stored.events.values()]
    assert bare == list(given.events.values())
    assert stored.replay.totals() == given.replay.totals()
    expect(phone.locator("#done")).to_be_visible()


# Setting four tiles that nobody has seen names them all, so it takes four taps as a reveal does.
# A roll takes a tap for each die, on six keys.
@pytest.mark.parametrize(
    ("game", "options", "most"),
    [
        *((game, {}, 1.5) for game in GAMES if game not in ("daer", "paigow", "dice")),
        ("paigow", {"tiles": 2}, 1.5),
        ("paigow", {}, 4),
        ("dice", {}, 3),
    ],
)
def test_an_observed_hand_of_each_other_game(organizer, open_page, game, options, most):
    rules = rules_for(game, options, 4)
    known = next(
        hand
        for hand in simulate_hands(rules, 20, "phone")
        if any(replay_events(rules, hand).totals())
    )
    seen = [{k: v for k, v in e.items() if k != "dice_total"} for e in as_observed(rules, known)]
    # Only what the score waits for is revealed.
    while (
        len(seen) > len(known)
        and replay_events(rules, seen[:-1]).hands[0].verdict().outcome != "pending"
    ):
        seen.pop()
    match = organizer.open_table(game, options=options)
    phone = scan(open_page, organizer.link_of(match))

    assert taps_a_move(Fingers(phone, rules.game), seen) <= most

    expect(phone.locator(".verdict td")).to_have_text(signed(replay_events(rules, known).totals()))
    assert len(organizer.record_of(match).events) == len(seen)
    assert_accessible(phone)


def test_a_burnt_bi_goes_from_the_table_to_the_standings(organizer, open_page, screenshot):
    match = organizer.open_table(hands=1)
    phone, desk = scan(open_page, organizer.link_of(match)), organizer.page
    fingers = Fingers(phone, DAER)
    fingers.play(DEAL, *moves("0 discard 一"))
    screenshot(phone, "pad")
    assert_accessible(phone)
    # Seat 1 eats the 一 with one column, and later shows that it had another 一 to lay with it.
    fingers.play(*moves("1 chi 一 一二三; 1 discard 一"))
    expect(phone.locator("#status")).to_contain_text("钱乙 · 烧比")
    press(phone, "呼叫裁判")
    expect(phone.locator("#call")).to_have_text("已呼叫裁判")

    desk.goto(f"{organizer.site.url}/tournaments/{organizer.tournament}/")
    follow(desk, "裁判台")
    expect(desk.locator("#queue")).to_contain_text("钱乙 · 烧比")
    press(desk, "已处理")
    press(desk, "判罚")
    desk.get_by_role("button", name="判罚第 1 盘的犯规").click()

    expect(phone.locator("#last")).to_contain_text("钱乙")
    press(phone, "给选手看记分表")
    for name in NAMES:
        phone.get_by_role("button", name=name).last.click()
        fingers.saved()
        if name == NAMES[0]:
            screenshot(phone, "signing")
            assert_accessible(phone)
    expect(phone.locator("#sheet")).to_contain_text("全部选手已确认")
    desk.reload()
    press(desk, "确认成绩")
    follow(desk, "排行榜")
    expect(desk.locator("tbody tr").last).to_contain_text("钱乙")
    expect(desk.locator("tbody tr").last).to_contain_text("−")
    expect(phone.locator("#locked")).to_be_visible()


def test_a_table_falls_back_in_the_middle_of_a_hand(organizer, open_page):
    match = organizer.open_table()
    phone = scan(open_page, organizer.link_of(match))
    fingers = Fingers(phone, DAER)
    fingers.play(DEAL, *moves("0 discard 九"))

    press(phone, "只记终局")
    assert_accessible(phone)
    shown = {"winner": "1", "hand": WAITING, "card": "十", "arrival": "discard"}
    shown |= {"discarder": "0"}
    fingers.fill("winning_hand", shown)
    expect(phone.locator(".verdict")).to_contain_text("(1 + 1) × 1 = 2")

    press(phone, "逐步记录")
    fingers.play({"type": "deal", "dealer": 1}, *moves("1 discard 九; 2 win"))
    press(phone, "只记得分")
    assert_accessible(phone)
    phone.fill("[name=points2]", "５")
    press(phone, "记录")
    assert "0" in phone.locator("[name=points3]").evaluate("box => box.validationMessage")
    phone.fill("[name=points1]", "5")
    phone.locator(".signed button").nth(1).click()
    press(phone, "记录")
    fingers.saved()

    hands = [hand.verdict() for hand in organizer.record_of(match).replay.hands]
    assert [(hand.outcome, hand.deltas) for hand in hands] == [
        ("win", (-3, 5, 1, -3)),
        ("entered", (0, -5, 5, 0)),
    ]


def test_undo_and_a_refused_reveal_lose_nothing(organizer, open_page):
    match = organizer.open_table()
    phone = scan(open_page, organizer.link_of(match))
    fingers = Fingers(phone, DAER)
    fingers.play(DEAL, *moves("0 discard 九"))
    fingers.tap("#undo")
    fingers.saved()
    fingers.play(*moves("0 discard 十; 1 win"))

    fingers.make({"type": "reveal", "seat": 1, "cards": WAITING[1:]})
    expect(phone.locator("#held")).to_contain_text("20")
    assert_accessible(phone)
    press(phone, "修改")
    expect(phone.locator("[data-form=reveal] [name=cards]")).to_have_value(WAITING[1:])
    fingers.tap(f'[data-form=reveal] [data-card="{WAITING[0]}"]')
    press(phone, "记录")

    expect(phone.locator(".verdict td")).to_have_text(signed([-6, 10, 2, -6]))


@pytest.mark.parametrize("locale", ["zh-CN", "en-GB"])
def test_the_scorers_card_prints_on_one_page(organizer, open_page, locale):
    page = open_page(phone=True, locale=locale)
    page.goto(f"{organizer.site.url}/scorers-card/")

    assert_accessible(page)
    assert len(PdfReader(BytesIO(page.pdf(format="A4"))).pages) == 1
