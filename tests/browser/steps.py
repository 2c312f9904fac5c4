from tests.factories import PASSWORD


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def follow(page, name):
    """A tab may be behind "more"."""
    link = page.get_by_role("link", name=name, exact=True)
    named = page.locator("a").and_(page.get_by_text(name, exact=True))
    more = page.locator(".more-tabs:not([open])", has=named)
    link.or_(more).first.wait_for()
    if more.count():
        more.locator("summary").click()
    link.first.click()


def sign_up(page, link, username):
    page.goto(link)
    page.fill("[name=username]", username)
    page.fill("[name=password]", PASSWORD)
    page.fill("[name=again]", PASSWORD)
    page.click("main button")
