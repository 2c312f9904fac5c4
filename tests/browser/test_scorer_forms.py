"""The pad's forms on a small phone: whose cards they want, and what others do meanwhile."""

import pytest
from playwright.sync_api import expect

from gameplay.rules.registry import GAMES, rules_for
from gameplay.rules.replay import replay_events
from gameplay.rules.simulation import as_observed, simulate_hands
from tests.browser.accessibility import assert_accessible
from tests.browser.scoring import NAMES, Fingers, Organizer
from tests.browser.steps import press
from tests.gameplay.rules.winning_hands import at_the_end
from tests.gameplay.scorer.phones import winning_fields
from tests.services import Installation

POINTS = "[data-form=result]"
IS_ON_TOP = """part => {
  const { left, top, height } = part.getBoundingClientRect();
  return part.contains(document.elementFromPoint(left + 5, top + height / 2));
}"""


@pytest.fixture(scope="module")
def organizer(chromium, tmp_path_factory):
    with Installation(tmp_path_factory.mktemp("hall")).serve() as site:
        yield Organizer(chromium.new_context(locale="zh-CN").new_page(), site)


@pytest.fixture
def scan(organizer, open_page):
    def scanned(game="daer", **regulations):
        match, phone = organizer.open_table(game, **regulations), open_page(phone=True)
        phone.set_viewport_size({"width": 390, "height": 720})
        phone.goto(organizer.link_of(match))
        # Or going offline would cut its installing short, which Chromium logs as an error.
        phone.evaluate("navigator.serviceWorker.ready.then(() => {})")
        return match, phone, Fingers(phone, GAMES[game])

    return scanned


def points_of(organizer, match):
    return [hand["deltas"] for hand in organizer.api("GET", f"matches/{match}/")["hands"]]


def end_a_hand(organizer, match):
    seq = organizer.api("GET", f"matches/{match}/")["seq"]
    event = {"type": "result", "deltas": [1, -1, 0, 0]}
    organizer.api("POST", f"matches/{match}/moves/", {"event": event, "expected": seq})


def type_points(phone, *points):
    for seat, each in enumerate(points):
        phone.fill(f"[name=points{seat}]", str(each))


def look_now(phone):
    phone.evaluate("dispatchEvent(new Event('online'))")


@pytest.mark.parametrize(
    ("game", "options"), [*((game, {}) for game in GAMES), ("paigow", {"tiles": 2})]
)
def test_a_hand_without_a_network_asks_the_right_player(organizer, scan, screenshot, game, options):
    rules = rules_for(game, options, 4)
    known = min(
        (h for h in simulate_hands(rules, 12, "offline") if any(replay_events(rules, h).totals())),
        # Dice need a roll that doesn't count, and the others are quicker the shorter they are.
        key=lambda hand: (
            -len(hand) if game == "dice" else len(hand) + 99 * (hand[-1]["type"] == "exhausted")
        ),
    )
    seen = [{k: v for k, v in e.items() if k != "dice_total"} for e in as_observed(rules, known)]
    match, phone, fingers = scan(game, options=options)
    phone.context.set_offline(True)
    heading = phone.locator("#forms form:visible h2, #prompt:visible")

    def assert_asks(seat):
        expect(heading).to_contain_text(NAMES[seat])
        phone.locator("[data-card]:visible, [data-key]:visible").last.scroll_into_view_if_needed()
        assert heading.evaluate(IS_ON_TOP)

    for move in seen[: len(known)]:
        if game == "dice" and move["type"] == "roll":
            assert_asks(move["seat"])
        fingers.make(move)
    reveals = {NAMES[each["seat"]]: each for each in seen[len(known) :]}
    while phone.is_visible("[data-form=reveal]"):
        reveal = reveals.pop(phone.inner_text("[data-form=reveal] [data-whose]"))
        assert_asks(reveal["seat"])
        screenshot(phone, f"reveal-{game}")
        fingers.make(reveal)
    phone.context.set_offline(False)
    fingers.saved()

    assert points_of(organizer, match) == [replay_events(rules, known).totals()]


@pytest.mark.parametrize("game", [game.id for game in GAMES.values() if game.winning_hand])
def test_two_winning_hands(organizer, scan, screenshot, game):
    rules = rules_for(game, {}, 4)
    runs = (simulate_hands(rules, 2, str(seed)) for seed in range(99))
    replays = (replay_events(rules, [move for hand in run for move in hand]) for run in runs)
    hands = next(
        replay.hands
        for replay in replays
        if all(hand.verdict().winner is not None for hand in replay.hands)
        and (game != "tiengow" or replay.hands[1].opening()["carry"])
    )
    match, phone, fingers = scan(game)
    press(phone, "只记终局")

    for number, hand in enumerate(hands):
        fields = winning_fields(at_the_end(rules, hand))
        screenshot(phone, f"winning-{game}-{number}")
        asked = {k: v for k, v in fields.items() if phone.locator(f"#winning_hand-{k}").count()}
        fingers.fill("winning_hand", asked)
        fingers.saved()
        press(phone, "记录下一盘")

    assert points_of(organizer, match) == [list(hand.verdict().deltas) for hand in hands]
    assert_accessible(phone)


def test_a_winning_hand_cannot_be_queued_with_its_answers_left_blank(scan):
    _, phone, fingers = scan()
    press(phone, "只记终局")
    phone.context.set_offline(True)

    fingers.fill("winning_hand", {"dealer": "0"})
    fingers.fill("winning_hand", {"winner": "1", "card": "十"})

    assert phone.locator("[name=arrival]").evaluate("box => box.validity.valueMissing")
    fingers.saved()


def test_a_double_tap_records_one_hand(organizer, scan):
    match, phone, fingers = scan()
    press(phone, "只记得分")
    type_points(phone, 3, -3)

    phone.dblclick(f"{POINTS} button:not([type])")
    phone.click(f"{POINTS} button:not([type])")
    fingers.saved()

    expect(phone.locator("#held")).to_be_hidden()
    assert points_of(organizer, match) == [[3, -3, 0, 0]]


def test_a_form_is_stopped_when_another_ends_its_hand(organizer, scan, screenshot):
    match, phone, fingers = scan()
    press(phone, "只记得分")
    type_points(phone, 3, -3)

    end_a_hand(organizer, match)
    look_now(phone)

    expect(phone.locator(f"{POINTS} [data-stale]")).to_contain_text("赵甲 1 · 钱乙 -1")
    screenshot(phone, "stale")
    assert_accessible(phone)
    phone.reload()
    phone.press("[name=points0]", "Enter")
    expect(phone.locator(f"{POINTS} h2")).to_contain_text("第 1 盘")
    assert len(points_of(organizer, match)) == 1
    press(phone, "已核对，留作第 2 盘")
    press(phone, "记录")
    fingers.saved()
    assert points_of(organizer, match) == [[1, -1, 0, 0], [3, -3, 0, 0]]


def test_queued_hands_do_not_stop_the_next_but_anothers_hand_stops_them(
    organizer, scan, screenshot
):
    match, phone, fingers = scan()
    press(phone, "只记得分")

    def queue_one_and_begin_the_next():
        phone.context.set_offline(True)
        type_points(phone, 3, -3)
        press(phone, "记录")
        type_points(phone, 5, -5)

    queue_one_and_begin_the_next()
    phone.context.set_offline(False)
    fingers.saved()
    expect(phone.locator(f"{POINTS} [data-stale]")).to_be_hidden()

    queue_one_and_begin_the_next()
    end_a_hand(organizer, match)
    phone.context.set_offline(False)

    expect(phone.locator("#held ol")).to_contain_text("第 2 盘 · 赵甲 3")
    screenshot(phone, "held")
    press(phone, "记为第 3 盘")
    fingers.saved()
    expect(phone.locator("[name=points0]")).to_have_value("5")
    assert [points[0] for points in points_of(organizer, match)] == [3, 1, 3]


def test_queued_hands_are_kept_when_the_totals_were_typed(organizer, scan, screenshot):
    match, phone, fingers = scan()
    press(phone, "只记得分")
    phone.context.set_offline(True)
    for points in (3, 5):
        type_points(phone, points, -points)
        press(phone, "记录")
    sheet = f"matches/{match}/paper-sheet/"
    seen = organizer.api("GET", sheet)["version"]
    organizer.api("PUT", sheet, {"lines": [[8, -8, 0, 0]], "by_hand": False, "version": seen})
    phone.context.set_offline(False)

    expect(phone.locator("#held [role=alert]")).to_contain_text("总分")
    phone.reload()
    expect(phone.locator("#held ol li")).to_have_count(2)
    expect(phone.locator("[data-held=send]")).to_be_hidden()
    screenshot(phone, "totals")

    totals = organizer.api("GET", f"matches/{match}/")["hands"][0]["id"]
    organizer.api("POST", f"matches/{match}/hands/{totals}/void/", {"reason": "以手机为准"})
    look_now(phone)
    press(phone, "重新发送")
    fingers.saved()
    assert points_of(organizer, match) == [[3, -3, 0, 0], [5, -5, 0, 0]]


@pytest.mark.parametrize("is_queued", [False, True])
def test_points_follow_their_player_to_a_corrected_seat(organizer, scan, screenshot, is_queued):
    match, phone, fingers = scan()
    press(phone, "只记得分")
    phone.context.set_offline(True)
    type_points(phone, 14, 0, -14)
    if is_queued:
        press(phone, "记录")

    sheet = organizer.api("GET", f"matches/{match}/")
    one, other, *_ = (player["person"] for player in sheet["players"])
    swap = {"one": one, "other": other, "reason": "坐错了", "expected": sheet["seq"]}
    organizer.api("POST", f"matches/{match}/seats/", swap)
    phone.context.set_offline(False)

    expect(phone.locator(".changes:visible")).to_contain_text("原来写着赵甲的座位，现在是钱乙")
    screenshot(phone, f"reseated-{is_queued}")
    if is_queued:
        press(phone, "重新发送")
    else:
        expect(phone.get_by_role("textbox", name="赵甲")).to_have_value("14")
        press(phone, "已核对，留作第 1 盘")
        press(phone, "记录")
    fingers.saved()
    assert points_of(organizer, match) == [[0, 14, -14, 0]]


def test_dice_are_entered_on_six_keys(scan, screenshot):
    _, phone, fingers = scan("dice")
    fingers.play({"type": "deal", "dealer": 0})

    expect(phone.locator("[data-card]:visible")).to_have_count(6)
    expect(phone.locator("[data-way]")).to_have_count(0)
    screenshot(phone, "pad-dice")
    fingers.taps = 0
    fingers.play({"type": "roll", "seat": 0, "dice": "645"})
    assert fingers.taps == 3
    expect(phone.locator("#scene")).to_contain_text("四五六")
