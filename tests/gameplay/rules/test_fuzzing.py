"""A damaged record is refused with a message, or read and judged. Nothing else happens."""

import json

import pytest

from frame.refusals import Refused
from gameplay.rules.record import read_record, write_record
from gameplay.rules.registry import GAMES, rules_for, usual_seats
from gameplay.rules.simulation import as_observed, simulate_hands
from tests.fuzzing import chances, damaged_bytes, damaged_value


def record_of(game):
    rules = rules_for(game, {}, usual_seats(GAMES[game]))
    known, observed = simulate_hands(rules, 2, "fuzz")
    return list(write_record(rules, [""] * rules.seats, [*known, *as_observed(rules, observed)]))


def outcome_of(data):
    try:
        return "read" if read_record(data).replay.as_json() else None
    except Refused as refusal:
        return "refused" if refusal.say() else None


@pytest.mark.parametrize("game", GAMES)
def test_fuzzed_records(game):
    lines, outcomes = record_of(game), set()
    for chance in chances(150):
        changed = list(lines)
        kind = chance.choice(sorted({line[:16] for line in lines}))
        at = chance.choice([at for at, line in enumerate(lines) if line.startswith(kind)])
        if chance.random() < 0.3:
            changed.insert(chance.randrange(len(lines)), lines[at])
        else:
            changed[at] = json.dumps(damaged_value(json.loads(lines[at]), chance)) + "\n"
        outcomes.add(outcome_of("".join(changed).encode()))
        outcomes.add(outcome_of(damaged_bytes("".join(lines).encode(), chance)))
    assert outcomes == {"read", "refused"}
