"""Fouls, penalties, corrections and confirming, through their pages."""

import pytest

from gameplay.matches import queries
from gameplay.rules.daer import payments
from gameplay.rules.record import read_record
from ledger import store
from ledger.models import StoredEvent
from ledger.rebuilding import rebuild
from ledger.verification import verify
from tests.factories import record
from tests.gameplay.rules.daer.scripts import WAITING, known, move, moves
from tests.gameplay.scorer.phones import Phone, tap
from tests.web import submit, text_of, url

DEAL = {"type": "deal", "dealer": 0}
POINTS = {"type": "result", "deltas": [3, -1, -1, -1]}


def totals(match):
    match.refresh_from_db()
    return match.totals


@pytest.fixture
def fouled(match):
    """Seat 1 misses a peng, play goes on, and a later hand follows."""
    hand = record(match, *known("0 discard 一; 1 draw 九", {1: "一一"}, seats=4), POINTS)["hand"]
    record(match, POINTS)
    return hand


def test_a_found_foul_is_listed_and_can_be_penalised_later(match, fouled, referee):
    desk = url("desk", match.tournament)
    assert [foul.code for foul in referee.get(desk).context["queue"].fouls] == ["missed_peng"]

    penalise = url("penalise", match.stream, fouled)
    sheet = submit(referee, penalise, seat=1, foul="missed_peng", reason="seen by all")

    assert totals(match) == [4 + 3, -9 - 1, 1 - 1, 4 - 1]
    assert "Missed peng Penalised" in text_of(referee.get(desk))
    assert "seen by all" in text_of(sheet)
    assert "seen by all" not in str(list(StoredEvent.objects.values()))


def test_undo_takes_back_a_penalty_and_keeps_it_in_the_ledger(match, fouled, referee):
    submit(referee, url("penalise", match.stream, fouled), seat=1, foul="other")
    length = store.length_of(match.stream)

    page = submit(referee, url("take_back", match.stream, fouled), reason="the wrong table")

    assert (totals(match), page.context["number"]) == ([6, -2, -2, -2], 1)
    assert store.length_of(match.stream) > length
    assert "Hand 1. Undone:" in text_of(referee.get(url("match", match.stream)))


def test_undoing_the_deal_leaves_no_hand(match, referee):
    record(match, DEAL)

    Phone(referee, url("pad", match.stream)).send(tap("undo"))

    assert not queries.hands_of(match)


def test_a_record_stays_valid_when_a_hand_in_its_middle_is_void(match, referee):
    record(match, DEAL, move("0 win"))
    middle = record(match, DEAL, move("1 win"))["hand"]
    record(match, DEAL | {"dealer": 1}, move("0 penalty other"))

    refused = submit(referee, url("void", match.stream, middle), reason=" ")
    submit(referee, url("void", match.stream, middle), reason="a misdeal")

    replay = read_record(referee.get(url("download", match.stream)).content).replay
    assert refused.status_code == 400
    assert [hand.verdict().outcome for hand in replay.hands] == ["pending", "foul"]


def test_a_pending_hand_blocks_confirming_until_it_is_revealed(match, referee):
    pending = record(match, DEAL, *moves("0 discard 十; 1 win"))["hand"]
    record(match, POINTS)
    confirm = url("confirm_match", match.stream)

    assert "Hand 1 has no result yet" in text_of(submit(referee, confirm))
    Phone(referee, url("pad", match.stream, pending)).play(move(f"1 reveal {WAITING}"))

    assert submit(referee, confirm).context["match"].confirmed
    assert totals(match) == [-3, 9, 1, -7]


def test_a_confirmed_match_changes_only_once_reopened(match, referee):
    record(match, POINTS)
    submit(referee, url("confirm_match", match.stream))
    points = url("points", match.stream)

    assert "Reopen it" in text_of(submit(referee, points, points0=1, points1=-1))
    submit(referee, url("reopen_match", match.stream), reason="a hand was left out")
    preview = submit(referee, points, points0=1, points1=-1)
    submit(referee, points, points0=1, points1=-1, accepts=preview.context["consequences"].token)

    assert totals(match) == [4, -2, -1, -1]


def test_the_recorded_verdict_stands_when_the_rules_change(match, monkeypatch):
    seq = record(match, DEAL, move("0 penalty other"))["seq"]
    before = totals(match)
    monkeypatch.setattr(payments, "for_foul", lambda *given: ())

    report = verify(lambda *_: None)
    rebuild(lambda *_: None)

    assert report.sound
    assert [(each.stream, each.seq) for each in report.findings] == [(str(match.stream), seq)]
    assert totals(match) == before


def test_only_the_penalty_that_is_charged_shows_as_penalised(match):
    verdict = record(match, DEAL, *moves("0 penalty other; 1 penalty other"))["verdict"]

    assert [(foul["seat"], foul["penalised"]) for foul in verdict["fouls"]] == [
        (0, False),
        (1, True),
    ]


def test_a_win_whose_cards_are_gone_is_settled_by_its_points_in_its_place(match, referee):
    pending = record(match, DEAL, *moves("0 discard 十; 1 win"))["hand"]
    record(match, POINTS)
    correct = url("correct", match.stream, pending)
    assert correct in referee.get(url("points", match.stream)).content.decode()

    submit(referee, correct, points0=-2, points1=2, reason="shuffled away")

    replay = read_record(referee.get(url("download", match.stream)).content).replay
    assert [hand.verdict().deltas for hand in replay.hands] == [(-2, 2, 0, 0), (3, -1, -1, -1)]
    assert (totals(match), verify(lambda *_: None).findings) == ([1, 1, -1, -1], [])


def test_verify_notices_totals_that_were_changed_beside_the_ledger(match):
    record(match, POINTS)
    type(match).objects.update(totals=[999, 0, 0, -999])

    (finding,) = verify(lambda *_: None).findings

    assert (finding.stream, "paiju rebuild" in finding.cause.say()) == (str(match.stream), True)
