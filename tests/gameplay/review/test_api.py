"""`advise` and `review` in the API give what the commands give."""

import json

import pytest

from gameplay.review import api as routes
from gameplay.review import limits
from gameplay.review.models import ReviewedHand
from gameplay.rules.record import write_record
from gameplay.rules.registry import rules_for
from gameplay.rules.simulation import as_observed, simulate_hands
from ledger import jobs
from tests.factories import MatchFactory, record
from tests.gameplay.review.scenes import RULES, short_hands
from tests.paiju.cli.test_coaching import offered
from tests.web import api


def text_of_record(events, rules=RULES):
    return "".join(write_record(rules, "甲乙丙丁"[: rules.seats], events))


def sent(client, text):
    return client.post("/api/v1/review/", text.encode(), "application/jsonl")


def test_advice_is_the_commands(owner, paiju):
    printed = paiju("advise", "--json", stdin=json.dumps(offered("三"))).out

    assert api(owner, "POST", "advise/", offered("三")).json() == json.loads(printed)


def test_a_reason_is_in_the_callers_language(club, client_of):
    answer = api(client_of(club.owner, "zh-hans"), "POST", "advise/", offered("三"))

    assert answer.json()["choices"][0]["reason"].startswith("胡牌：")


def test_an_impossible_position_is_refused_with_its_cause(owner):
    answer = api(owner, "POST", "advise/", offered("X"))

    assert (answer.status_code, answer.json()["code"]) == (400, "unknown_card")
    assert answer.json()["message"].startswith("Event 2: ")


def test_too_many_positions_get_429(owner, monkeypatch):
    monkeypatch.setattr(limits, "POSITIONS", limits.POSITIONS._replace(most=1))

    first, second = (api(owner, "POST", "advise/", offered("三")) for _ in range(2))

    assert (first.status_code, second.status_code) == (200, 429)
    assert (second.json()["code"], int(second["Retry-After"]) > 0) == ("throttled", True)


@pytest.mark.parametrize("game", ["daer", "dice"])
def test_a_records_review_is_the_commands(stranger, paiju, game):
    if game == "daer":
        first, second = short_hands()[:2]
        points = {"type": "result", "deltas": [2, -1, -1]}
        text = text_of_record([*as_observed(RULES, first), points, *second]).replace("\n", "\n\n")
    else:
        rules = rules_for(game, {}, 2)
        text = text_of_record(next(simulate_hands(rules, 1, "a")), rules)

    waiting = sent(stranger, text)
    jobs.start_due_jobs()

    assert (waiting.status_code, waiting.json()["state"]) == (202, "queued")
    assert sent(stranger, text).json() == json.loads(paiju("review", "-", "--json", stdin=text).out)


def test_a_records_unfinished_hand_has_no_decisions(stranger):
    assert sent(stranger, text_of_record(short_hands()[0][:6])).json() == {
        "hands": [{"decisions": []}]
    }


def test_a_record_that_is_too_large_or_impossible_is_refused(stranger):
    many = text_of_record([{"type": "result", "deltas": [2, -1, -1]}] * (routes.MOST_HANDS + 1))
    deal, first, *_ = short_hands()[0]

    answers = [
        sent(stranger, many),
        sent(stranger, " " * (routes.LARGEST_RECORD + 1)),
        sent(stranger, text_of_record([deal, first, first])),
    ]

    assert [each.status_code for each in answers] == [413, 413, 400]
    assert answers[2].json()["line"] == 4


def test_a_matchs_hand_is_reviewed_once_it_has_ended(club, referee):
    match, hand = MatchFactory(club=club, seats=3), short_hands()[0]
    route = f"matches/{match.stream}/replay/1/review/"
    record(match, *hand[:-1])
    assert api(referee, "POST", route).json()["code"] == "hand_in_progress"

    record(match, hand[-1])
    assert api(referee, "POST", route).status_code == 202
    jobs.start_due_jobs()
    (reviewed,) = api(referee, "POST", route).json()["hands"]

    own = [each for each in reviewed["decisions"] if each["played"]]
    assert [each["played"]["type"] for each in own] == [hand[e["line"] - 1]["type"] for e in own]
    assert own
    assert ReviewedHand.objects.count() == 1
