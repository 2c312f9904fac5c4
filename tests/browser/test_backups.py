"""The laptop dies in round 3, and the day goes on from the stick on another."""

import shutil

from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.steps import follow, press
from tests.paiju.administering import PASSWORD, call
from tests.releases.make import BACKUP, RELEASES, results_at
from tests.services import Installation, wait_for


def sign_in(page):
    page.fill("[name=username]", "admin")
    page.fill("[name=password]", PASSWORD)
    page.click("main button")


def test_the_day_goes_on_from_the_stick(open_page, tmp_path):
    old, new = Installation(tmp_path / "old"), Installation(tmp_path / "new")
    stick = tmp_path / "stick"
    for folder in (old.folder, new.folder, stick):
        folder.mkdir()
    old.run("restore", RELEASES / "0.1.0" / BACKUP).check_returncode()
    with old.serve() as site:
        page = open_page()
        page.goto(f"{site.url}/backups/")
        sign_in(page)
        page.get_by_label("文件夹").fill(str(stick))
        press(page, "保存")
        expect(page.get_by_text("每份新备份都会复制到")).to_be_visible()
        call(site, "clubs/", {"name": "新牌友会"})
        press(page, "立即备份")
        expect(page.get_by_text("手动 ·")).to_be_visible()
        assert_accessible(page)
        (copy,) = wait_for(lambda: list(stick.glob("*/*-asked.paiju-backup")), "the copy")
        results = results_at(site)
    shutil.rmtree(old.data)

    with new.serve() as site:
        page = open_page(phone=True)
        page.goto(site.link)
        follow(page, "从备份恢复")
        assert_accessible(page)
        page.set_input_files("[name=file]", copy)
        press(page, "恢复")
        expect(page.get_by_text("已从")).to_be_visible(timeout=90_000)
        sign_in(page)

        expect(page.get_by_text("新牌友会")).to_be_visible()
        assert results_at(site) == results
        page.goto(f"{site.url}/backups/")
        assert_accessible(page)
