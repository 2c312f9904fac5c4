"""Opening a record file without storing it."""

import json
from io import BytesIO
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from gameplay.matches.commands import LARGEST_UPLOAD, MOST_HANDS
from gameplay.replay import files
from gameplay.rules.record import read_record
from gameplay.rules.replay import replay_events
from ledger.models import StoredEvent
from tests.web import text_of, url

CASES = Path(__file__).parents[2] / "cases"
TRICKS = (CASES / "tiengow/match-1.paiju.jsonl").read_bytes()
ARCHIVE = (CASES.parent / "tournaments/archive/version-1.paiju.zip").read_bytes()
RESULT = b'{"type": "result", "deltas": [1, -1]}\n'


def header(*players):
    fields = {"format": "paiju-record", "version": 1, "game": "dice", "players": players}
    return json.dumps(fields).encode() + b"\n"


def opened(client, data):
    return client.post(url("open_record"), {"record": SimpleUploadedFile("a.paiju.jsonl", data)})


def hand_of(client, sealed, **place):
    return client.post(url("hand_of_record"), {"sealed": BytesIO(sealed.encode()), **place})


@pytest.mark.parametrize("case", sorted(CASES.glob("*/*.paiju.jsonl")), ids=lambda case: case.name)
def test_each_hand_of_a_file_stands_alone(case):
    file = files.unseal(files.seal(files.open_file(case.read_bytes())))

    due = [list(hand.verdict().deltas) for hand in read_record(case.read_bytes()).replay.hands]
    assert [line.deltas for line in file.lines] == due
    assert [replay_events(file.rules, moves).totals() for moves in file.hands] == due


def test_anyone_goes_from_hand_to_hand_and_nothing_is_stored(stranger):
    sealed = opened(stranger, TRICKS).context["sealed"]
    page = hand_of(stranger, sealed, hand=12, move=0)

    assert page.context["here"].hand == 12
    assert "Won the hand" in page.context["slots"]["verdict"]
    assert not StoredEvent.objects.exists()


@pytest.mark.parametrize(
    ("change", "status"),
    [({"sealed": "牌:y:z"}, 400), ({"hand": 0}, 400), ({"hand": 13}, 404), ({"move": 999}, 404)],
)
def test_a_place_that_the_file_does_not_have(stranger, change, status):
    sent = {"sealed": files.seal(files.open_file(TRICKS)), "hand": 1, "move": 1} | change

    assert hand_of(stranger, **sent).status_code == status


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        pytest.param(b"", "The file is empty", id="empty"),
        pytest.param(b"\n\n{}", "Line 3: This is not a Paiju record", id="no header"),
        pytest.param(header("A", "B"), "a header but no events", id="no events"),
        pytest.param(header("A", "B") + RESULT + b"\n{", "Line 4: This is not a", id="cut short"),
        pytest.param(
            header("A", "B") + b'{"type": "roll", "seat": 0, "dice": "123"}',
            "Line 2: No hand has been dealt",
            id="no deal",
        ),
        pytest.param(
            header("A", "B") + RESULT * (MOST_HANDS + 1),
            "Line 502: A match can have at most 500 hands",
            id="too many hands",
        ),
        pytest.param(b" " * (LARGEST_UPLOAD + 1), "the limit is 2 MiB", id="too large"),
    ],
)
def test_a_refusal_names_the_line_and_the_cause(stranger, data, cause):
    page = opened(stranger, data)

    assert page.status_code == 400
    assert cause in text_of(page)


def test_a_file_that_is_slow_to_judge_is_given_up(stranger, monkeypatch):
    monkeypatch.setattr(files, "MOST_SECONDS", -1)

    assert "Line 2: The record takes too long to judge" in text_of(opened(stranger, TRICKS))


def test_names_in_a_file_stay_text(stranger):
    roll = b'{"type": "deal", "dealer": 0}\n{"type": "roll", "seat": 0, "dice": "123"}'
    page = opened(stranger, header("<img src=x>\x02y\x03", "</script>") + roll)

    assert "<img src=x" not in page.content.decode() + "".join(
        page.context["script_data"]["pieces"]
    )
    assert "<img src=x>?y?" in text_of(page)
    assert "<img src=x… rolls" in text_of(page)


def test_a_character_that_is_newer_than_python_is_shown(stranger):
    page = opened(stranger, header("王𱍐", "乙") + b'{"type": "deal", "dealer": 0}')

    assert "王𱍐" in page.content.decode()


def test_a_headers_words_and_a_moves_comment_are_shown_as_text(stranger):
    heading = {"title": "<b>决赛", "date": "2026-05-01", "place": "合江"}
    lines = [
        json.loads(header("A", "B")) | heading,
        {"type": "deal", "dealer": 0, "comment": 7},
        {"type": "roll", "seat": 0, "dice": "456", "comment": "<i>好手\n气"},
    ]
    first = opened(stranger, "\n".join(map(json.dumps, lines)).encode())
    second = hand_of(stranger, first.context["sealed"], hand=1, move=2)

    assert first.context["slots"]["comment"] == ""
    assert "&lt;i&gt;好手<br>气" in second.context["slots"]["comment"]
    assert all(words in text_of(second) for words in heading.values())


def test_an_archive_lists_its_matches_and_each_opens(stranger):
    listed = opened(stranger, ARCHIVE)
    assert "虚构杯 Invented Cup" in text_of(listed)
    assert len(listed.context["archive"].matches) == 4

    for number, match in enumerate(listed.context["archive"].matches, 1):
        page = hand_of(stranger, listed.context["sealed"], hand=number)
        assert f"Round {match.round}, table {match.table}" in text_of(page)
        assert page.context["names"] == match.players
        assert [
            *map(sum, zip(*(h.deltas for h in page.context["lines"]), strict=True))
        ] == match.totals
    assert hand_of(stranger, listed.context["sealed"], hand=5).status_code == 404
    assert not StoredEvent.objects.exists()


def test_an_archive_that_is_cut_short_is_called_that(stranger):
    assert "not a whole Paiju archive" in text_of(opened(stranger, ARCHIVE[:-99]))
