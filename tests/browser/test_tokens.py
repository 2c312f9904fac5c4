from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.steps import press, sign_up


def test_a_token_is_made_used_and_revoked_on_a_phone(migrated, open_page, screenshot):
    with migrated.serve() as site:
        page = open_page(phone=True)
        sign_up(page, site.link, "王秘书")
        page.goto(f"{site.url}/tokens/")
        page.get_by_label("用途").fill("大厅记分牌")
        press(page, "生成令牌")
        secret = page.locator("#secret").input_value()

        assert "王秘书" in site.get("/api/v1/me/", authorization=f"Bearer {secret}")
        assert_accessible(page)
        screenshot(page, "tokens")

        page.goto(f"{site.url}/tokens/")
        press(page, "撤销令牌")
        expect(page.get_by_text("您还没有令牌。")).to_be_visible()
