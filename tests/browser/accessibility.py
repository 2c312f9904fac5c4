"""What makes a page usable by everyone."""

from axe_playwright_python.sync_playwright import Axe


def assert_accessible(page):
    """axe-core finds nothing serious, and at 200% text nothing is wider than the screen."""
    found = Axe().run(page).response["violations"]
    serious = [each for each in found if each["impact"] in ("serious", "critical")]
    assert [(each["id"], [node["html"] for node in each["nodes"]]) for each in serious] == []
    page.evaluate("document.documentElement.style.fontSize = '225%'")  # The page's own is 112.5%.
    too_wide = page.evaluate("document.documentElement.scrollWidth - innerWidth")
    page.evaluate("document.documentElement.style.fontSize = ''")
    assert too_wide <= 0
