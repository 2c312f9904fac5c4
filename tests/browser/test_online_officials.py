"""A referee at an online table, on a phone."""

import pytest
from playwright.sync_api import expect

from gameplay.online.commands import change_table
from gameplay.online.table import Table
from tests.browser.accessibility import assert_accessible
from tests.browser.steps import follow
from tests.factories import PASSWORD, AccountFactory, ClubFactory
from tests.gameplay.online.tables import Clock, open_table, state_of


def table_in_its_second_hand():
    with pytest.MonkeyPatch.context() as patch:
        clock, club = Clock(patch), ClubFactory(owner=AccountFactory(username="chief"))
        match = open_table(club, hands=3)
        while not (state_of(match).last and state_of(match).hand):
            clock.next_due()
        change_table(match.stream, Table.pause)
    return f"/matches/{match.stream}/"


def test_a_referee_finds_the_way_to_void_a_running_hand(migrated, open_page, screenshot):
    sheet, page = migrated.fill(table_in_its_second_hand), open_page(phone=True)
    with migrated.serve() as site:
        page.goto(f"{site.url}/sign-in/?next={sheet}")
        page.fill("[name=username]", "chief")
        page.fill("[name=password]", PASSWORD)
        page.press("[name=password]", "Enter")

        expect(page.locator("main")).to_contain_text("线上正在打一盘")
        assert_accessible(page)
        screenshot(page, "online-sheet")
        page.locator("main .notice a").click()
        follow(page, "作废这一盘")
        page.fill("[name=reason]", "停电")
        assert_accessible(page)
        screenshot(page, "online-void")
        page.press("[name=reason]", "Enter")

        expect(page.locator("main")).to_contain_text("已作废")
        expect(page.get_by_role("button", name="继续对局")).to_be_visible()
        follow(page, "记分表")
        page.locator("main section.panel a.button").first.click()
        assert_accessible(page)
        screenshot(page, "online-hand")
