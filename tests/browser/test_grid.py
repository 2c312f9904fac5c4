"""Typing a round's paper sheets, at 64 tables."""

import pytest
from playwright.sync_api import expect

from clubs.models import Account
from gameplay.matches.commands import on_open_match
from gameplay.signatures.commands import sign
from tests.browser.accessibility import assert_accessible
from tests.browser.steps import press
from tests.browser.test_desk import poster
from tests.factories import PASSWORD, MatchFactory, TournamentFactory, draw, record, system
from tests.services import Installation
from tests.web import url
from tournaments.result_entry.volunteers import make_link


def hall():
    tournament = TournamentFactory(players=256, hands=3, depth="paper")
    draw(tournament)
    return [make_link(system(), tournament.stream, name)["path"] for name in ("小王", "小李")]


def signed_table():
    match = MatchFactory(hands=1)
    record(match, {"type": "result", "deltas": [3, -1, -1, -1]})
    on_open_match(
        system(), match.stream, "sign", lambda ledger, now: sign(ledger, now, 0, now.totals)
    )
    return [url("grid", match.tournament, 1), Account.objects.get().username]


@pytest.fixture(scope="module")
def links(tmp_path_factory):
    installation = Installation(tmp_path_factory.mktemp("grid"))
    paths = installation.fill(hall)
    with installation.serve() as site:
        yield [f"{site.url}{path}1/" for path in paths]


@pytest.fixture
def typist(open_page, links):
    def at_the_grid(link=0, query=""):
        page = open_page(phone=True, locale="en-GB")
        page.goto(links[link] + query)
        return page

    return at_the_grid


def type_in(page, *boxes):
    for box in boxes:
        page.keyboard.type(box)
        page.keyboard.press("Enter")


def call_up(page, table):
    page.get_by_label("Table number").focus()
    type_in(page, str(table))


def state(page, table):
    return page.locator(f"#table-{table} .state")


def boxes(page, table):
    inputs = page.locator(f"#table-{table} [name=points]")
    return inputs.evaluate_all("boxes => boxes.map(box => box.value)")


def test_sheets_are_typed_with_the_keyboard_alone(typist, screenshot):
    page = typist()
    call_up(page, "６３")
    type_in(page, "１２", "", "－４", "−8")
    expect(state(page, 63)).to_have_text("✓ Saved")

    type_in(page, "1", "9", "3", "-4", "8")
    expect(state(page, 1)).to_contain_text("must add up to 0, but add up to 16")
    expect(page.locator("#table-1 .typed .sum")).to_have_text("16 ✕")
    press(page, "Change the sign")
    for key in ("ArrowDown", "ArrowLeft", "ArrowLeft", "ArrowLeft"):
        page.keyboard.press(key)
    for points in ("5", "-5", "", ""):
        page.keyboard.type(points)
        page.keyboard.press("Tab")
    expect(state(page, 2)).to_have_text("✓ Saved")
    expect(page.locator("#table-3 [name=points]").first).to_be_focused()
    expect(state(page, 1)).to_contain_text("Typed, not saved")
    screenshot(page, "grid")
    assert_accessible(page)

    page.reload()
    expect(state(page, 1)).to_contain_text("Typed, not saved")
    assert [boxes(page, 1), boxes(page, 63)] == [["9", "3", "-4", "-8"], ["12", "0", "-4", "-8"]]


def test_hand_by_hand_the_last_hand_saves_the_table(typist):
    page = typist(query="?by=hand")
    call_up(page, 10)
    type_in(page, "3", "-1", "-1", "-1", "", "2", "-2", "", "0", "", "", "")

    expect(state(page, 10)).to_have_text("✓ Saved 3/3")
    expect(page.locator("#table-10 .added b")).to_have_text(["3", "1", "-3", "-1"])


def test_enter_through_a_blank_hand_stays_at_its_table(typist):
    page = typist(query="?by=hand")
    call_up(page, 12)
    type_in(page, "3", "-1", "-1", "-1", "", "", "", "", "13", "-13", "", "")

    expect(state(page, 12)).to_have_text("✓ Saved 3/3")
    expect(page.locator("#table-12 .added b")).to_have_text(["16", "-14", "-1", "-1"])
    assert "".join(boxes(page, 13)) == ""


def test_a_sheet_whose_answer_is_lost_is_sent_again_after_closing_the_page(typist, links):
    page, keys = typist(), []

    def lose_the_answer(route):
        if route.request.method == "POST":
            keys.append(route.request.post_data_json["key"])
            route.fetch()
        route.abort()

    page.route(lambda address: address.endswith("?rows"), lose_the_answer)
    call_up(page, 20)
    type_in(page, "7", "-7", "", "")
    expect(state(page, 20)).to_contain_text("No connection")
    again = page.context.new_page()
    page.close()

    with again.expect_request(lambda request: request.method == "POST") as resent:
        again.goto(links[0])
    expect(state(again, 20)).to_have_text("✓ Saved")
    assert {resent.value.post_data_json["key"]} == set(keys)


def test_two_typists_see_each_others_figures(typist):
    one, other = typist(), typist(link=1)
    call_up(other, 30)
    type_in(other, "2", "-2", "")
    call_up(one, 30)
    type_in(one, "1", "-1", "", "")
    expect(state(one, 30)).to_have_text("✓ Saved")

    type_in(other, "")
    expect(state(other, 30)).to_contain_text("Somebody else saved: 1, -1, 0, 0")
    assert boxes(other, 30) == ["2", "-2", "", ""]
    press(other, "Save mine over it")
    expect(one.locator("#table-30 [name=points]").first).to_have_value("2")


@pytest.fixture
def referee(installation, open_page):
    """At the grid of one table, whose first player has signed."""
    grid, username = installation.fill(signed_table)
    with installation.serve() as site:
        page = open_page(phone=True, locale="en-GB")
        page.goto(site.url + grid)
        page.fill("[name=username]", username)
        page.fill("[name=password]", PASSWORD)
        page.keyboard.press("Enter")
        call_up(page, 1)
        yield page, site


def test_a_referee_is_asked_in_the_row_before_signatures_end(referee):
    page, _ = referee

    type_in(page, "6", "-2", "-2", "-2", "")
    expect(state(page, 1)).to_contain_text("ends the signatures of")
    press(page, "Save mine over it")

    expect(state(page, 1)).to_contain_text("✓ Saved")


def test_typed_points_follow_their_player_to_a_corrected_seat(referee):
    page, site = referee
    match = f"matches/{page.locator('#table-1 [name=match]').input_value()}/"
    one, other, *_ = page.request.get(f"{site.url}/api/v1/{match}").json()["players"]
    type_in(page, "14", "-12")

    poster(page, site)(f"{match}seats/", one=one["person"], other=other["person"], reason="chairs")

    expect(page.locator("#table-1")).to_have_attribute("data-state", "clash")
    assert boxes(page, 1)[:4] == ["-12", "14", "-1", "-1"]
