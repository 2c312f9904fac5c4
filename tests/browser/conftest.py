import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.services import missing

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
# A name that is not loopback's own, so that the browser treats the site as it does a hall's.
HALL = "hall.test"
PHONE = {"width": 390, "height": 844}
LAPTOP = {"width": 1280, "height": 860}

expect.set_options(timeout=15_000)


# For each module, since Django refuses to query while Playwright's event loop runs.
@pytest.fixture(scope="module")
def chromium():
    names = (os.environ.get("PAIJU_CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
    program = next(filter(None, map(shutil.which, names)), None) or missing(
        "Chromium", "install it (apt install chromium), or name Chrome or Edge in PAIJU_CHROMIUM"
    )
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=program, args=[*QUIET, f"--host-resolver-rules=MAP {HALL} 127.0.0.1"]
        )
        yield browser
        browser.close()


@pytest.fixture
def open_page(chromium):
    """A new visitor. The test fails if a page throws, breaks its policy, or scrolls sideways."""
    contexts, problems = [], []

    def visitor(phone=False, locale="zh-CN", expected_errors=()):
        def on_console(message):
            # The browser logs every 400 and 409, and those are how a page refuses.
            expected = ("Failed to load resource", *expected_errors)
            if message.type == "error" and not message.text.startswith(expected):
                problems.append(message.text)

        def watch(page):
            page.on("console", on_console)
            page.on("pageerror", lambda error: problems.append(str(error)))
            page.on("dialog", lambda dialog: dialog.accept())

        context = chromium.new_context(viewport=PHONE if phone else LAPTOP, locale=locale)
        context.on("page", watch)
        context.add_init_script(
            """addEventListener("load", () => {
                 const wide = document.documentElement.scrollWidth > innerWidth;
                 if (wide) console.error(`${location.pathname} scrolls sideways`);
               })"""
        )
        contexts.append(context)
        return context.new_page()

    yield visitor
    for context in contexts:
        context.close()
    assert problems == []


@pytest.fixture
def screenshot(request):
    folder = request.config.getoption("--screenshots")

    def keep(page, name):
        if folder:
            page.screenshot(path=Path(folder, f"{name}.png"))

    return keep
