"""Appeals: their deadline, their ruling, and what waits for it."""

from datetime import UTC, datetime, timedelta

import pytest
from django.core.exceptions import PermissionDenied
from django.utils import timezone

from clubs.hooks import EXPORTERS
from clubs.privacy.erasing import erase
from frame.refusals import Refused
from gameplay.appeals import commands as appeals
from gameplay.appeals.models import Appeal
from gameplay.matches import commands, queries
from ledger.models import Note, StoredEvent
from tests.factories import TournamentFactory, draw, record, system
from tests.gameplay.desk.scenes import (
    POINTS,
    accepting,
    assert_rebuilds,
    by_link,
    desk_of,
    fresh,
    hand_of,
    queue_at,
)
from tests.tournaments.days import match_of, play, tables
from tests.web import api, submit, text_of, url
from tournaments.rounds import cuts
from tournaments.setup import commands as setup

NOON = datetime(2026, 5, 1, 4, tzinfo=UTC)
WORDS = "The winner had one card too many."


@pytest.fixture
def hand(match):
    return hand_of(match, POINTS)


@pytest.fixture
def after(monkeypatch):
    """Sets the clock to so many minutes past noon in Beijing."""
    return lambda minutes: monkeypatch.setattr(
        timezone, "now", lambda: NOON + timedelta(minutes=minutes)
    )


def file(client, match, hand, seat=1, text=WORDS):
    return submit(client, url("file_appeal", match.stream, hand), seat=seat, text=text)


def ruling_page(match):
    return url("rule_on_appeal", match.stream, Appeal.objects.get(stream=match.stream).seq)


def test_an_appeal_is_filed_shown_and_ruled_on_by_the_chief_referee(match, hand, referee, owner):
    sheet = file(referee, match, hand)
    assert f"Hand 1 · {sheet.context['names'][1]} Awaiting a ruling" in text_of(sheet)
    assert WORDS in text_of(referee.get(desk_of(match)))

    ruling = {"ruling": "upheld", "reason": "I counted them."}
    assert submit(referee, ruling_page(match), **ruling).status_code == 403
    assert submit(owner, ruling_page(match), ruling="upheld").status_code == 400
    page = submit(owner, ruling_page(match), **ruling)

    assert page.request["PATH_INFO"] == url("hand", match.stream, hand)
    assert fresh(match).totals == POINTS["deltas"]
    assert "already been ruled on" in text_of(submit(owner, ruling_page(match), **ruling))
    assert "card too many" not in str(list(StoredEvent.objects.values()))
    assert_rebuilds()


def settle_by_correcting(client, match, hand):
    accepting(client, url("correct", match.stream, hand), points1=1, points2=-1, reason="appeal")


def settle_by_voiding(client, match, hand):
    accepting(client, url("void", match.stream, hand), reason="appeal")


def settle_unchanged(client, match, hand):
    submit(client, ruling_page(match), ruling="unchanged", reason="A warning is enough.")


@pytest.mark.parametrize("settle", [settle_by_correcting, settle_by_voiding, settle_unchanged])
def test_an_upheld_appeal_stays_on_the_desk_until_its_hand_is_settled(settle, match, hand, owner):
    other = hand_of(match, POINTS)
    file(owner, match, hand)
    submit(owner, ruling_page(match), ruling="upheld", reason="I counted them.")
    settle_by_correcting(owner, match, other)
    assert "The hand is still to be corrected." in text_of(owner.get(desk_of(match)))
    [listed] = api(owner, "GET", f"tournaments/{match.tournament}/desk/").json()["appeals"]
    assert listed["awaits_correction"]

    settle(owner, match, hand)

    assert queue_at(owner, match).appeals == []
    assert_rebuilds()


def test_an_appeal_whose_hand_was_corrected_first_ends_with_its_ruling(match, hand, owner):
    file(owner, match, hand)
    settle_by_correcting(owner, match, hand)

    submit(owner, ruling_page(match), ruling="upheld", reason="I counted them.")

    assert queue_at(owner, match).appeals == []


def test_the_history_names_who_appealed_after_seats_are_corrected(match, hand, owner):
    names = file(owner, match, hand, seat=1).context["names"]
    people = {"one": match.people[1], "other": match.people[2]}

    accepting(owner, url("mend_seats", match.stream), reason="swapped", **people)

    assert f"{names[1]} appealed" in text_of(owner.get(url("history", match.stream)))


def test_the_time_runs_from_confirming_and_a_late_one_names_the_deadline(
    match, hand, referee, after
):
    after(0)
    commands.confirm_match(system(), match.stream)
    after(30)
    assert file(referee, match, hand).status_code == 200
    after(31)

    late = file(referee, match, hand, seat=2)

    assert "closed at 2026-05-01 12:30" in text_of(late)
    assert (WORDS in text_of(late), Appeal.objects.count()) == (True, 1)


def test_a_correction_gives_new_time_for_that_hand_alone(match, hand, referee, after):
    other = hand_of(match, POINTS)
    after(0)
    commands.confirm_match(system(), match.stream)
    after(60)
    accepting(referee, url("correct", match.stream, hand), points0=-2, points1=2, reason="signs")
    commands.reopen_match(system(), match.stream, "to look")
    commands.confirm_match(system(), match.stream)
    after(70)

    assert [file(referee, match, each).status_code for each in (hand, other)] == [200, 400]


@pytest.mark.parametrize(
    ("seat", "text", "code"),
    [
        (4, WORDS, "bad_seat"),
        (-1, WORDS, "bad_seat"),
        (0, " \n", "no_text"),
        (0, "长" * 2001, "too_long"),
        (1, WORDS, "appealed"),
    ],
    ids=lambda value: str(value)[:10],
)
def test_bad_appeals(match, hand, seat, text, code):
    appeals.file_appeal(system(), match.stream, hand, 1, WORDS)

    with pytest.raises(Refused) as refused:
        appeals.file_appeal(system(), match.stream, hand, seat, text)

    assert refused.value.code == code


def test_a_tables_link_neither_files_nor_rules_on_an_appeal(match, hand):
    number = appeals.file_appeal(system(), match.stream, hand, 1, WORDS)["appeal"]

    with pytest.raises(PermissionDenied):
        appeals.file_appeal(by_link(match), match.stream, hand, 2, WORDS)
    with pytest.raises(PermissionDenied):
        appeals.rule_on_appeal(by_link(match), match.stream, number, True, "ours")


@pytest.mark.parametrize(
    ("stages", "go_on"),
    [
        ([{"kind": "swiss", "rounds": 1}], lambda t: setup.finish_tournament(system(), t.stream)),
        (
            [{"kind": "swiss", "rounds": 1}, {"kind": "final"}],
            lambda t: cuts.make_cut(system(), t.stream, 1),
        ),
        ([{"kind": "knockout"}], draw),
    ],
    ids=["finishing", "a cut", "a knockout's next round"],
)
def test_what_rests_on_a_result_waits_for_the_ruling(club, owner, stages, go_on):
    tournament = TournamentFactory(club=club, stages=stages)
    play(tournament)
    match, _ = match_of(tournament, tables(tournament)[0][0])
    file(owner, match, queries.hands_of(match).get().id)

    with pytest.raises(Refused, match=f"appeal in round 1, table {match.table}"):
        go_on(tournament)
    assert "Waiting at the desk (1)" in text_of(owner.get(url("control", tournament.stream)))
    submit(owner, ruling_page(match), ruling="rejected", reason="The count was right.")

    assert go_on(tournament)


def test_it_can_be_ruled_on_when_its_hand_is_void_and_its_words_erased(match, hand, owner):
    file(owner, match, hand)
    record(match, POINTS)
    commands.void_hand(system(), match.stream, hand, "a misdeal")
    Note.objects.all().delete()

    assert "The hand is void." in text_of(owner.get(desk_of(match)))
    page = submit(owner, ruling_page(match), ruling="upheld", reason="voided")
    assert "Appeal upheld" in text_of(page)


def test_a_players_appeal_is_exported_and_erased_with_them(match, hand, club, referee):
    file(referee, match, hand)
    (exported,) = EXPORTERS["appeals"](club.id, [match.people[1]])

    erase(system(), club.id, match.people[1])

    assert (exported["text"], appeals.appeals_in(match)[0].text) == (WORDS, "")
