"""The hand calculator and the rules, as a visitor uses them on a phone."""

from playwright.sync_api import expect

from gameplay.rules.registry import GAMES
from tests.browser.steps import press


def tap_cards(page, game, form, box, cards):
    page.click(f"{form} [name={box}]")
    for card in game.split(cards):
        page.click(f'{form} [data-card="{card}"]')


def test_a_visitor_taps_a_hand_into_the_calculator(migrated, open_page):
    with migrated.serve() as site:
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
