"""Playing at the table's page, as a person would."""

from playwright.sync_api import TimeoutError as NotInTime
from playwright.sync_api import expect

_CLAIMS = ".choices button:not(.confirm)"


def decision_of(page):
    return page.locator("#table").get_attribute("data-decision")


def pick_cards(page):
    """From the right, until they can be played."""
    cards = page.locator(".own-card:not(.locked)")
    for place in reversed(range(cards.count())):
        if not page.locator(".choices .confirm").count():
            cards.nth(place).click()


def answer(page, claims=True):
    """Make the highest claim, or the lowest, or else play a card. False if nothing is asked."""
    if not (decision := decision_of(page)):
        return False
    try:
        if (buttons := page.locator(_CLAIMS)).count():
            (buttons.first if claims else buttons.last).click(timeout=5000)
        else:
            pick_cards(page)
            page.locator(".choices .confirm").first.click(timeout=5000)
    except NotInTime:
        # Another seat's higher claim takes the question away.
        if decision_of(page) == decision:
            raise
    expect(page.locator("#table")).not_to_have_attribute("data-decision", decision)
    return True


def play_to_the_end(*pages):
    """Until each shows the hand's result."""
    for _ in range(5000):
        if all(page.locator("#table.ended").count() for page in pages):
            return
        if not [page for page in pages if answer(page)]:
            pages[0].wait_for_timeout(50)
    raise AssertionError("the hand did not end")
