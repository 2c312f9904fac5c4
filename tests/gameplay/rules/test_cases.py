"""The matches under tests/cases, whose results come from another reading of the rules."""

import json

import pytest

from tests.services import ROOT

CASES = [
    (ROOT / "tests/cases" / game / case["record"], case["hands"])
    for game in ("dice", "gupai", "jielong", "paigow", "tiengow")
    for line in (ROOT / "tests/cases" / game / "expected.jsonl").read_text("utf-8").splitlines()
    for case in [json.loads(line)]
]


@pytest.mark.parametrize(
    ("file", "hands"), CASES, ids=[f"{f.parent.name}-{f.name}" for f, _ in CASES]
)
def test_a_match_gives_its_expected_points(paiju, file, hands):
    found = json.loads(paiju("replay", file, "--json").out)["hands"]

    assert [hand["deltas"] for hand in found] == [hand["deltas"] for hand in hands]
    assert not any(hand["fouls"] for hand in found)
