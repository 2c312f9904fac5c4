"""A record that is uploaded again adds no hand twice, whatever was ruled in between."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from gameplay.matches import commands, corrections
from gameplay.matches.downloads import RECORD_TYPE
from gameplay.matches.queries import hands_of
from gameplay.rules.record import read_record, write_record
from tests.factories import MatchFactory, system
from tests.gameplay.desk.scenes import fresh
from tests.services import ROOT
from tests.web import keyed, submit, text_of, url

CASES = ROOT / "tests" / "cases"


def correct(match, hand):
    points = {"deltas": hand.deltas[::-1]}
    corrections.correct_points(system(), match.stream, hand.id, points, "misread")


def void(match, hand):
    commands.void_hand(system(), match.stream, hand.id, "played again")


def record_again(match, hand):
    corrections.record_again(system(), match.stream, hand.id, 0, False, "went wrong")


def table_for(club, data):
    rules = read_record(data).rules
    return MatchFactory(club=club, game=rules.game.id, seats=rules.seats, options=rules.options)


def upload(client, match, data):
    return submit(client, url("upload", match.stream), record=SimpleUploadedFile("a.jsonl", data))


@pytest.mark.parametrize("case", ["paigow/match-4", "paigow/match-1", "dice/match-1"])
@pytest.mark.parametrize("ruling", [correct, void, record_again])
def test_it_is_refused_after_a_ruling_on_its_first_hand(case, ruling, club, owner):
    data = (CASES / f"{case}.paiju.jsonl").read_bytes()
    match = table_for(club, data)
    commands.upload_record(system(), match.stream, data)
    ruling(match, hands_of(match).first())
    before = fresh(match)

    page = upload(owner, match, data)

    assert page.status_code == 400
    assert "already" in text_of(page) or "begins as this match does" in text_of(page)
    assert (fresh(match).hands, fresh(match).totals) == (before.hands, before.totals)


def test_a_program_is_refused_too_though_its_key_is_new(club, owner):
    data = (CASES / "paigow/match-4.paiju.jsonl").read_bytes()
    match = table_for(club, data)
    address = f"/api/v1/matches/{match.stream}/record/"
    hands = owner.post(address, data, RECORD_TYPE, headers=keyed()).json()["hands"]
    correct(match, hands_of(match).first())

    again = owner.post(address, data, RECORD_TYPE, headers=keyed())

    assert (again.json()["code"], fresh(match).hands) == ("nothing_new", hands)


def test_a_record_that_has_grown_adds_only_the_rest_and_keeps_the_correction(club, owner):
    data = (CASES / "paigow/match-4.paiju.jsonl").read_bytes()
    whole, match = read_record(data), table_for(club, data)
    start = [move for line, move in whole.events.items() if line < whole.replay.first_lines[2]]
    upload(owner, match, "".join(write_record(whole.rules, whole.players, start)).encode())
    correct(match, first := hands_of(match).first())

    upload(owner, match, data)

    assert fresh(match).hands == len(whole.replay.hands)
    assert hands_of(match).first().deltas == first.deltas[::-1]


def test_it_goes_in_again_once_all_its_hands_are_void(club, owner):
    data = (CASES / "dice/match-1.paiju.jsonl").read_bytes()
    match = table_for(club, data)
    upload(owner, match, data)
    totals = fresh(match).totals
    for hand in hands_of(match):
        void(match, hand)

    upload(owner, match, data)

    assert fresh(match).totals == totals != [0] * len(totals)
