import json

import pytest

from gameplay.rules.record import read_record
from tests.services import ROOT

CASES = ROOT / "tests" / "cases" / "daer"


def lines_of(name):
    return [json.loads(line) for line in (CASES / name).read_text("utf-8").splitlines()]


@pytest.mark.parametrize("case", lines_of("expected.jsonl"), ids=lambda case: case["record"])
def test_each_match_gives_its_expected_hands(case):
    answer = read_record((CASES / case["record"]).read_bytes()).replay.as_json()

    for hand, expected in zip(answer["hands"], case["hands"], strict=True):
        hand["fouls"] = [{"seat": foul["seat"], "code": foul["code"]} for foul in hand["fouls"]]
        assert {key: hand[key] for key in expected} == expected
    deltas = [hand["deltas"] for hand in case["hands"]]
    assert answer["totals"] == [sum(column) for column in zip(*deltas, strict=True)]


def test_each_claim_gives_its_expected_answer(paiju):
    cases = lines_of("claims.jsonl")

    done = paiju("score", "--json", stdin="\n".join(json.dumps(case["claim"]) for case in cases))

    assert done.status == 0
    for line, case in zip(done.out.splitlines(), cases, strict=True):
        answer = json.loads(line)
        assert {key: answer[key] for key in case["answer"]} == case["answer"], case["claim"]
        if answer["win"]:
            assert sum(column["hu"] for column in answer["columns"]) == answer["hu"]
        else:
            assert answer["reason"]
