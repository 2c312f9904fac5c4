"""A record as people really save it, and records that must be refused."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from frame.refusals import Refused
from gameplay.rules.record import LARGEST_RECORD, read_record
from tests.services import ROOT

CLEAN = (ROOT / "tests/cases/daer/4-seats-tiers-fouls.paiju.jsonl").read_text("utf-8")
HEADER, _, EVENTS = CLEAN.partition("\n")
CODES = {
    card: f"{case}{rank} "
    for case, cards in (("x", "一二三四五六七八九十"), ("D", "壹贰叁肆伍陆柒捌玖拾"))
    for rank, card in enumerate(cards, 1)
}
SAVED = {
    "BOM": CLEAN.encode("utf-8-sig"),
    "CRLF": CLEAN.replace("\n", "\r\n").encode(),
    "CR": CLEAN.replace("\n", "\r").encode(),
    "blank lines at the end": (CLEAN + "\n \r\n\t\n\x1a").encode(),
    "no last line end": CLEAN.rstrip().encode(),
    "UTF-16": CLEAN.encode("utf-16"),
    "UTF-16 without a BOM": CLEAN.encode("utf-16-be"),
    "GB18030": CLEAN.encode("gb18030"),
    "traditional": CLEAN.translate(str.maketrans("贰叁陆", "貳參陸")).encode(),
    "other variants": CLEAN.translate(str.maketrans("贰叁六", "弍叄\uf9d1")).encode(),
    "codes": CLEAN.translate(str.maketrans(CODES)).encode(),
    "codes run together": CLEAN.translate(
        str.maketrans({card: code.strip() for card, code in CODES.items()})
    ).encode(),
    "escaped": "\n".join(json.dumps(json.loads(line)) for line in CLEAN.splitlines()).encode(),
    "unknown keys": CLEAN.replace("}\n", ', "note": [{"a": "[[["}]}\n').encode(),
}


def header(**changes):
    return json.dumps(json.loads(HEADER) | changes)


@pytest.mark.parametrize("how", SAVED)
def test_it_reads_like_a_clean_one(how):
    clean, saved = read_record(CLEAN.encode()), read_record(SAVED[how])

    assert (saved.players, saved.events) == (clean.players, clean.events)
    assert saved.replay.as_json() == clean.replay.as_json()


def test_blank_lines_count():
    with pytest.raises(Refused, match=r"^Line 5: No hand has been dealt"):
        read_record(f'\n{HEADER}\n\n\n{{"type": "exhausted"}}'.encode())


@pytest.mark.parametrize(
    ("text", "line", "code"),
    [
        ("", 1, "empty"),
        (EVENTS, 1, "not_a_record"),
        ("姓名,单位\n甲,乙", 1, "bad_json"),
        (header(version=2), 1, "unknown_version"),
        (header(version=True), 1, "unknown_version"),
        (header(game="bridge"), 1, "unknown_game"),
        (header(options={"scoring": "money"}), 1, "bad_option"),
        (header(options={"dead_cards": 3}), 1, "bad_option"),
        (header(options={"jokers": True}), 1, "unknown_option"),
        (header(players=["甲"]), 1, "bad_seats"),
        (header(players="甲乙"), 1, "bad_value"),
        (HEADER + '\n{"type": "shuffle"}', 2, "unknown_event"),
        (HEADER + '\n{"type": "deal"}', 2, "missing_key"),
        (HEADER + '\n{"type": "deal", "dealer": 0', 2, "bad_json"),
        (HEADER + '\n{"type": "deal", "dealer": NaN}', 2, "bad_json"),
        (HEADER + '\n{"type": "deal", "dealer": ' + "9" * 9000 + "}", 2, "bad_json"),
        (HEADER + "\n[1]", 2, "bad_json"),
        (HEADER + '\n{"a": ' + "[" * 20_000 + "]" * 20_000 + "}", 2, "too_deep"),
        (HEADER + '\n{"a": "' + "x" * 70_000 + '"}', 2, "too_large"),
    ],
    ids=lambda value: str(value)[-24:],
)
def test_a_refusal_names_the_line(text, line, code):
    with pytest.raises(Refused) as refusal:
        read_record(text.encode())

    assert (refusal.value.line, refusal.value.code) == (line, code)


def test_a_damaged_byte_is_refused_at_its_line():
    lines = CLEAN.encode().split(b"\n")
    lines[6] = lines[6].replace(b"seat", b"se\xfft")

    with pytest.raises(Refused, match="Line 7: This is not readable text"):
        read_record(b"\n".join(lines))


def test_a_file_that_is_too_large_is_refused_unread():
    with pytest.raises(Refused, match="the limit is 32 MiB"):
        read_record(b"\xff" * (LARGEST_RECORD + 1))


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text("一二贰x1 ", max_size=25),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=2), inner),
    max_leaves=5,
)


@settings(max_examples=300)
@given(st.integers(0, 29), st.integers(0, 4), JSON)
def test_any_value_anywhere_is_read_or_refused(line, place, value):
    lines = [json.loads(each) for each in CLEAN.splitlines()[:30]]
    keys = list(lines[line])
    lines[line][keys[place % len(keys)]] = value

    try:
        outcome = read_record("\n".join(map(json.dumps, lines)).encode()).replay.as_json()["game"]
    except Refused as refusal:
        outcome = refusal.say()[:5]

    assert outcome in ("daer", "Line ")
