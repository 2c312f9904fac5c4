"""Each document through Chromium's own printing, for 22 and for 200 players."""

import io
import re
import unicodedata
from pathlib import Path

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.browser.accessibility import assert_accessible
from tests.browser.steps import follow, press
from tests.factories import PASSWORD
from tests.services import Installation
from tests.tournaments.paperwork.events import LONG_NAMES, LONG_UNITS, tournaments_to_print

# Text that is wider than its cell or card, at the width of the paper.
SPILLED = """[...document.querySelectorAll(".paper, td, th, .pass, .cover, .certificate")]
    .filter((box) => box.scrollWidth > box.clientWidth + 1).map((box) => box.innerText)"""
WITHOUT_PAGE_RULES = """for (const sheet of document.styleSheets)
    for (let at = sheet.cssRules.length - 1; at >= 0; at--)
      if (sheet.cssRules[at] instanceof CSSPageRule) sheet.deleteRule(at);
    document.querySelectorAll(".paper *").forEach((each) => (each.style.page = "auto"))"""
A4 = (595, 842)
LOOK_ALIKES = str.maketrans("⻓⻛", "长风")


@pytest.fixture(scope="module")
def hall(tmp_path_factory):
    installation = Installation(tmp_path_factory.mktemp("printing"))
    tournaments = installation.fill(tournaments_to_print)
    with installation.serve() as site:
        yield site, tournaments


def signed_in(page, site):
    page.goto(f"{site.url}/sign-in/")
    page.fill("[name=username]", "owner")
    page.fill("[name=password]", PASSWORD)
    page.click("main button")
    page.wait_for_url(f"{site.url}/")
    return page


def squeezed(text):
    """A PDF's text has line ends of its own, and gives look-alikes for some characters."""
    return re.sub(r"[^\w/]", "", unicodedata.normalize("NFKC", text).translate(LOOK_ALIKES))


@pytest.mark.parametrize(("players", "locale"), [(22, "zh-CN"), (200, "en")])
def test_every_document_prints_whole(hall, open_page, request, players, locale):
    site, tournaments = hall
    begun, finished = tournaments[str(players)]
    page = signed_in(open_page(locale=locale), site)

    def printed(tournament, path):
        page.goto(f"{site.url}/tournaments/{tournament}/print/{path}/")
        assert page.evaluate(SPILLED) == []
        pdf = page.pdf(prefer_css_page_size=True)
        if folder := request.config.getoption("--screenshots"):
            Path(folder, f"{players}-{locale}-{path.split('/')[-1]}.pdf").write_bytes(pdf)
        sheets = PdfReader(io.BytesIO(pdf)).pages
        assert {(round(s.mediabox.width), round(s.mediabox.height)) for s in sheets} == {A4}
        return [squeezed(sheet.extract_text()) for sheet in sheets]

    def assert_listed(sheets, first=0):
        """Numbered pages, on one of which each row stands whole, under its table's head."""
        for number, text in enumerate(sheets[first:], first + 1):
            assert f"{number}/{len(sheets)}" in text
        for head, rows in page.evaluate(
            """[...document.querySelectorAll("table")].map((table) => [table.tHead.innerText,
                 [...table.tBodies[0].rows].map((row) => row.innerText)])"""
        ):
            headed = [text for text in sheets if squeezed(head) in text]
            assert [row for row in rows if not any(squeezed(row) in t for t in headed)] == []

    assert len(printed(begun, "entry-form")) == 1
    assert_listed(printed(begun, "programme"), first=1)
    for path in ("rounds/1/tables", "rounds/1/names"):
        sheets = printed(begun, path)
        assert_listed(sheets)
        assert all(squeezed(text) in "".join(sheets) for text in (*LONG_NAMES, *LONG_UNITS))

    cards = printed(begun, "cards")
    assert len(cards) == -(-players // 4)
    assert all(squeezed(name) in cards[0] for name in LONG_NAMES)

    assert len(printed(begun, "rounds/1/score-sheets")) == page.locator(".qr").count() > 0

    results = printed(finished, "results")
    assert_listed(results, first=1)
    fingerprint = page.inner_text(".cover code")
    assert len(fingerprint) == 64
    assert all(fingerprint in text for text in results)

    assert len(printed(finished, "certificates")) == page.locator(".certificate").count() > 0


def test_a_browser_that_ignores_the_page_rules_still_fills_one_sheet_for_each(hall, open_page):
    """As Safari before 18.2 does, with its own margins and a millimetre that is 7% longer."""
    site, tournaments = hall
    begun, finished = tournaments["22"]
    page = signed_in(open_page(), site)
    page.add_init_script("delete window.CSSMarginRule")
    margins = {"top": "15mm", "bottom": "15mm", "left": "7mm", "right": "7mm"}

    for tournament, path, sheet, a_page in (
        (begun, "cards", ".pass", 4),
        (begun, "rounds/1/score-sheets", ".score-sheet", 1),
        (finished, "certificates", ".certificate", 1),
    ):
        page.goto(f"{site.url}/tournaments/{tournament}/print/{path}/")
        page.evaluate(WITHOUT_PAGE_RULES)
        sheets = PdfReader(io.BytesIO(page.pdf(format="A4", margin=margins, scale=1.07))).pages
        assert len(sheets) == -(-page.locator(sheet).count() // a_page), path

    page.goto(f"{site.url}/tournaments/{finished}/print/results/")
    page.evaluate(WITHOUT_PAGE_RULES)
    last = PdfReader(io.BytesIO(page.pdf(format="A4", margin=margins))).pages[-1]
    assert page.inner_text(".cover code") in squeezed(last.extract_text())


@pytest.mark.parametrize("phone", [False, True])
def test_the_organizer_finds_every_document_from_one_page(hall, open_page, screenshot, phone):
    site, tournaments = hall
    page = signed_in(open_page(phone=phone), site)
    page.goto(f"{site.url}/tournaments/{tournaments['22'][1]}/print/")
    for name, link in (("prizes", "设置奖项"), ("particulars", "主办单位、日期和地点")):
        follow(page, link)
        assert_accessible(page)
        screenshot(page, f"{name}-{phone}")
        press(page, "保存")
        page.wait_for_url("**/print/")
    follow(page, "评选奖项")
    page.get_by_label("奖项名称").fill(f"优秀组织奖{phone:d}")
    page.get_by_text("授予单位").first.click()
    page.get_by_label("梅山镇", exact=True).check()
    assert_accessible(page)
    screenshot(page, f"chosen-awards-{phone}")
    press(page, "确认授奖")
    expect(page.locator("li", has_text=f"优秀组织奖{phone:d}")).to_contain_text("梅山镇")
    page.goto(f"{site.url}/tournaments/{tournaments['22'][1]}/print/")
    with page.expect_download() as download:
        page.locator(".tile", has_text="赛事总结").click()
    assert download.value.suggested_filename.endswith("赛事总结.docx")
    assert_accessible(page)
    screenshot(page, f"print-{phone}")
    for name, link in (("results", "成绩册"), ("archive", "比赛档案")):
        page.locator(".tile", has_text=link).click()
        page.wait_for_url(f"**/{name}/")
        assert_accessible(page)
        screenshot(page, f"{name}-{phone}")
        page.go_back()
