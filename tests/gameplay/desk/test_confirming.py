"""Confirming results, and the second person."""

import pytest

from gameplay.appeals.calls import call_referee
from gameplay.matches.commands import on_open_match
from gameplay.signatures.commands import sign
from ledger.versions import Version
from tests.factories import TournamentFactory, draw, record, system
from tests.gameplay.desk.scenes import (
    MISSED_PENG,
    POINTS,
    accepting,
    by_link,
    desk_of,
    fresh,
    hand_of,
    queue_at,
)
from tests.web import api, submit, text_of, url

ANOTHER = "another referee must confirm it"


@pytest.fixture
def tables(club):
    return draw(TournamentFactory(club=club, players=12, hands=1, second_person=True))


def enter(client, match):
    api(client, "POST", f"matches/{match.stream}/moves/", {"event": POINTS})


def confirm(client, match, **fields):
    return submit(client, url("confirm_match", match.stream), **fields)


def signed_by(match, *seats):
    for seat in seats:
        on_open_match(
            system(), match.stream, seat, lambda ledger, m, s=seat: sign(ledger, m, s, m.totals)
        )


def test_whoever_entered_a_result_may_not_confirm_it(tables, referee, owner):
    match = tables[0]
    enter(referee, match)

    assert ANOTHER in text_of(referee.get(desk_of(match)))
    refused = api(referee, "POST", f"matches/{match.stream}/confirm/")
    assert (ANOTHER in refused.content.decode(), fresh(match).confirmed) == (True, False)
    assert confirm(owner, match).context["match"].confirmed


def test_without_the_option_one_person_does_both(match, referee):
    enter(referee, match)

    assert confirm(referee, match).context["match"].confirmed


def test_correcting_a_confirmed_result_is_no_way_round_it(tables, referee, owner):
    match = tables[0]
    hand = hand_of(match, POINTS)
    confirm(referee, match)

    accepting(referee, url("correct", match.stream, hand), points0=-2, points1=2, reason="signs")
    confirm(referee, match)

    assert (fresh(match).totals, fresh(match).confirmed) == ([-2, 2, 0, 0], False)
    assert confirm(owner, match).context["match"].confirmed


@pytest.mark.parametrize("page", ["desk", "control"])
def test_confirming_all_leaves_out_ones_own_and_those_in_question(tables, referee, page):
    own, fouled, clear = tables
    enter(referee, own)
    record(fouled, *MISSED_PENG, POINTS)
    record(clear, POINTS)
    address = url(page, own.tournament)
    assert "Confirm the 1 that have finished" in text_of(referee.get(address))

    submit(referee, address, form="confirm")

    assert [fresh(match).confirmed for match in tables] == [False, False, True]


def test_a_referee_may_confirm_one_table_over_an_open_call(tables, referee):
    match = tables[0]
    record(match, POINTS)
    call_referee(by_link(match), match.stream)
    (result,) = queue_at(referee, match).results
    assert result.hold

    confirm(referee, match, expected=Version.of(result.premises).token)

    assert queue_at(referee, match).size == 0


def test_a_result_that_changed_since_the_desk_showed_it_is_not_confirmed(tables, referee):
    match = tables[0]
    record(match, POINTS)
    (result,) = queue_at(referee, match).results
    record(match, POINTS)

    said = text_of(confirm(referee, match, expected=Version.of(result.premises).token))

    assert "Hands played was “1” when you opened the page, and is now “2”." in said
    assert not fresh(match).confirmed


def test_a_table_that_stops_early_is_ready_once_all_have_signed(match, referee):
    record(match, POINTS)
    signed_by(match, 0, 2)
    sheet = referee.get(url("match", match.stream))
    assert "Signed {} · {}".format(*sheet.context["names"][::2]) in text_of(sheet)
    assert queue_at(referee, match).results == []

    signed_by(match, 1, 3)

    assert text_of(referee.get(desk_of(match))).count("✓ Signed") == 4
