"""A hand of each game, tapped in on a phone as a scorer sees it, and then replayed."""

from playwright.sync_api import expect

from gameplay.rules.events import tell
from gameplay.rules.registry import GAMES, rules_for
from gameplay.rules.replay import replay_events
from gameplay.rules.simulation import as_observed, simulate_hands
from tests.browser.steps import follow, press, sign_up

NAMES = ["赵甲", "钱乙", "孙丙", "李丁"]


def short_hand(rules):
    """The shortest of some bots' hands that have a few moves, and end in points."""
    hands = [hand for hand in simulate_hands(rules, 20, "phone") if len(hand) > 4]
    scored = [hand for hand in hands if any(verdict_on(rules, hand).deltas)]
    return min(scored, key=len)


def verdict_on(rules, events):
    return replay_events(rules, events).hands[0].verdict()


def tap_cards(page, game, form, box, cards):
    page.click(f"{form} [name={box}]")
    for card in game.split(cards):
        page.click(f'{form} [data-card="{card}"]')


def record(page, game, event):
    if event["type"] == "deal":
        page.select_option("#deal [name=dealer]", str(event["dealer"]))
        press(page, "Begin the hand")
    elif event["type"] == "reveal":
        page.select_option("#reveal [name=seat]", str(event["seat"]))
        for box in ("cards", "face_down"):
            if event.get(box):
                tap_cards(page, game, "#reveal", box, event[box])
        press(page, "Record the reveal")
    elif game.events[event["type"]].tapped_in:
        box, cards = list(event.items())[-1]
        page.select_option("#tapped [name=seat]", str(event["seat"]))
        tap_cards(page, game, "#tapped", box, cards if isinstance(cards, str) else " ".join(cards))
        press(page, "Record it")
    else:
        button = page.locator(f'.choices button[aria-label="{tell(game, event).say(names=NAMES)}"]')
        if not button.is_visible():
            button.locator("xpath=ancestor::details/summary").click()
        button.click()


def test_a_hand_of_each_game_is_recorded_and_replayed(installation, open_page):
    with installation.serve() as site:
        page = open_page(phone=True, locale="en-GB")
        sign_up(page, site.link, "admin")
        page.goto(f"{site.url}/clubs/new/")
        page.fill("[name=name]", "Club")
        page.click("main button")
        page.fill("[name=names]", "\n".join(NAMES))
        page.locator("form:has([name=names]) button").click()
        follow(page, "Tables")
        tables = page.url

        for game in GAMES.values():
            rules = rules_for(game.id, {}, 4)
            known = short_hand(rules)
            seen = as_observed(rules, known)
            page.goto(f"{tables}new/{game.id}/")
            for seat in range(4):
                page.select_option(f"[name=seat{seat}]", index=seat + 1)
            press(page, "Start the table")

            for number, event in enumerate(seen, 1):
                if event["type"] == "reveal":
                    verdict = verdict_on(rules, seen[: number - 1])
                    if verdict.outcome != "pending":
                        break
                record(page, game, event)
                expect(page.locator(".last-move")).to_contain_text(f"Hand 1, move {number}")
                assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

            points = [
                f"{d:+}".replace("-", "−") if d else "0" for d in verdict_on(rules, known).deltas
            ]
            expect(page.locator(".verdict td")).to_have_text(points)
            follow(page, "Replay")
            follow(page, "Next ›")
            expect(page.locator(".stepper p")).to_contain_text("2/")
            expect(page.locator(".felt .cards svg").first).to_be_visible()
            follow(page, "End")
            expect(page.locator(".verdict td")).to_have_text(points)


def test_a_visitor_taps_a_hand_into_the_calculator(installation, open_page):
    with installation.serve() as site:
        page = open_page(phone=True)
        page.goto(f"{site.url}/games/")
        page.locator(".tile", has_text="四川长牌").get_by_role("link", name="算分器").click()
        keys_at = "keys => keys.getBoundingClientRect().top + scrollY"
        before = page.locator(".keys").evaluate(keys_at)
        tap_cards(page, GAMES["changpai"], "#claim", "hand", "22 46 25 34 55")
        assert page.locator(".keys").evaluate(keys_at) == before
        page.click("[data-rub-out]")
        tap_cards(page, GAMES["changpai"], "#claim", "sets", "13 13 13")
        expect(page.locator(".tapped .cards:not(.spacer)")).to_have_count(7)
        press(page, "算分")

        expect(page.locator("#answer")).to_contain_text("10 坨，3 番，牌分 16")
        for game in GAMES:
            page.goto(f"{site.url}/rules/{game}/")
            expect(page.locator(".prose .cards svg").first).to_be_visible()
