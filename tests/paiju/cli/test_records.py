"""`paiju score`, `replay` and `simulate`."""

import json
import os
import subprocess
import sys

import pytest

from tests.gameplay.rules.daer.scripts import WAITING
from tests.services import ROOT

FOULS = ROOT / "tests/cases/daer/3-seats-tiers-fouls.paiju.jsonl"


def test_replay_as_json(paiju):
    done = paiju("replay", FOULS, "--json")

    hand = json.loads(done.out)["hands"][0]
    assert (done.status, hand["outcome"], hand["winner"]) == (0, "foul", None)
    assert hand["fouls"] == [{"line": 30, "seat": 0, "code": "burnt_bi"}]


@pytest.mark.parametrize(
    ("language", "words"),
    [("en", "Line 30: foul by 甲: Burnt bi"), ("zh", "第 30 行：甲 犯规：烧比")],
)
def test_replay_for_a_person(paiju, language, words):
    assert words in paiju("replay", "-", "--lang", language, stdin=FOULS.read_bytes()).out


def test_simulate_is_legal_and_repeatable(paiju):
    one, same, other = (
        paiju("simulate", "--game", "daer", "--players", 3, "--hands", 5, "--seed", seed).out
        for seed in ("7", "7", "8")
    )

    hands = json.loads(paiju("replay", "-", "--json", stdin=one).out)["hands"]
    assert one == same != other
    assert [(hand["fouls"], hand["outcome"] in ("win", "exhausted")) for hand in hands] == [
        ([], True)
    ] * 5


def test_simulate_takes_options(paiju):
    header = paiju("simulate", "--hands", 0, "--option", "scoring=mingtang", "--option", "cap=null")

    assert json.loads(header.out)["options"].items() >= {"scoring": "mingtang", "cap": None}.items()


def test_score_explains_a_win_a_wait_and_a_miss(paiju):
    won = paiju(
        "score", WAITING[3:], "--meld", "chi:x1x2x3", "--card", "十", "--source", "own_draw"
    )

    assert "贰柒拾\u3000  chi  9 hu" in won.out
    assert "自摸 own draw ×2" in won.out
    assert "十  18 hu, value 2" in paiju("score", WAITING).out
    assert "do not make seven columns" in paiju("score", WAITING, "--card", "玖").out


@pytest.mark.parametrize(
    ("claim", "words"),
    [
        ({"hand": "一" * 20, "card": "一"}, "a fifth 一"),
        ({"hand": "一二三", "card": "一"}, "have 3 cards"),
        ({"hand": WAITING[3:], "melds": [{"kind": "peng", "cards": "一二三"}]}, "not a peng"),
        ({"hand": WAITING[3:], "melds": [{"kind": "chi", "cards": "一二三"}]}, "on the deal"),
        ({"hand": WAITING, "card": "十", "source": "own_draw", "timing": "di"}, "can't go with"),
        ({"hand": WAITING, "card": "十十"}, "one card"),
        ({"game": "bridge"}, "no game"),
    ],
)
def test_an_impossible_claim_is_refused_and_the_rest_answered(paiju, claim, words):
    good = {"game": "daer", "hand": WAITING, "card": "十"}
    lines = [json.dumps(good), "", json.dumps({"game": "daer", **claim}), json.dumps(good)]

    done = paiju("score", "--json", stdin="\ufeff" + "\r\n".join(lines))

    assert (done.status, "Line 3:" in done.err, words in done.err) == (1, True, True)
    assert [json.loads(line).get("win") for line in done.out.splitlines()] == [True, None, True]


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        (["replay", "nowhere.jsonl"], 1, "no file"),
        (["replay", ROOT], 1, "can't be read"),
        (["replay", "-"], 1, "empty"),
        (["replay"], 2, "required"),
        (["score"], 2, "give the cards"),
        (["simulate", "--players", 5], 2, "can't be played by 5"),
        (["simulate", "--hands", -1], 2, "whole number"),
        (["simulate", "--game", "bridge", "--lang", "zh"], 2, "无效的选择"),
        ([], 2, "usage"),
    ],
)
def test_exit_status(paiju, arguments, status, words):
    done = paiju(*arguments)

    assert (done.status, done.out, words in done.err) == (status, "", True)


def test_they_need_no_django_and_write_utf8_in_any_locale(tmp_path):
    program = (
        "import sys; from paiju.cli.main import main; main(); assert 'django' not in sys.modules"
    )
    plain = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0", "HOME": str(tmp_path)}

    for arguments in (["score", WAITING], ["replay", FOULS], ["simulate", "--hands", "1"]):
        done = subprocess.run(
            [sys.executable, "-c", program, *arguments],
            env={**os.environ, **plain},
            cwd=ROOT,
            capture_output=True,
        )
        assert (done.returncode, done.stderr) == (0, b"")
        assert "十" in done.stdout.decode("utf-8")
    assert not list(tmp_path.iterdir())


def test_a_character_that_is_newer_than_python_is_printed(paiju):
    record = FOULS.read_bytes().replace("甲".encode(), "王𱍐".encode())

    assert "foul by 王𱍐" in paiju("replay", "-", "--lang", "en", stdin=record).out
