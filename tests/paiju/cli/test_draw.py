import json
import os
import subprocess
import sys

import pytest

from paiju.config.paths import ROOT

# Fails if the command has imported Django.
COMMAND = (
    "import sys; from paiju.cli.main import main; status = main();"
    "assert 'django' not in sys.modules; sys.exit(status)"
)
REQUEST = {
    "method": "schedule",
    "table_size": 4,
    "rounds": 3,
    "seed": "任意",
    "players": [{"id": f"选手{at}", "club": f"单位{at % 7}"} for at in range(22)],
}


def paiju_draw(*arguments, given=b"", **environment):
    done = subprocess.run(
        [sys.executable, "-c", COMMAND, "draw", *arguments],
        input=given if isinstance(given, bytes) else json.dumps(given).encode(),
        capture_output=True,
        cwd=ROOT,
        env=os.environ | {"PAIJU_LANG": "en", "LC_ALL": "C"} | environment,
    )
    assert b"Traceback" not in done.stderr
    return done.returncode, done.stdout.decode(), done.stderr.decode()


def test_the_answer_is_the_same_under_any_hash_seed():
    one, other = (paiju_draw("--json", given=REQUEST, PYTHONHASHSEED=seed) for seed in "12")
    answer = json.loads(one[1])
    assert one == other
    assert one[0] == 0
    assert [len(tables) for tables in answer["rounds"]] == [6, 6, 6]
    assert (answer["repeats"], answer["club_meetings"], answer["seat_spread"]) == (0, 0, 1)
    assert answer["byes"] == [[], [], []]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gb18030"])
def test_a_request_may_be_saved_any_way(encoding):
    saved = json.dumps(REQUEST, indent=2, ensure_ascii=False).replace("\n", "\r\n").encode(encoding)
    assert paiju_draw("--json", given=saved)[:2] == (0, paiju_draw("--json", given=REQUEST)[1])


def test_ids_come_back_as_given_and_swiss_counts_only_its_own_repeats():
    request = {"method": "swiss", "players": [1, "2", {"id": 3}, 4, 5], "played": [[1, 2]] * 3}
    answer = json.loads(paiju_draw("--json", given=request)[1])
    assert set(answer["rounds"][0][0]) == {1, "2", 3, 4}
    assert (answer["byes"], answer["repeats"]) == ([[5]], 1)


def test_flags_print_a_schedule_for_a_person():
    status, told, _ = paiju_draw("--players", "32", "--rounds", "8", "--clubs", "4", "--seed", "x")
    assert status == 0
    assert told.count("Table 8: ") == told.count(" 32 (D)") == 8
    assert "Repeats: 0\nMeetings of team-mates: 0\n" in told


def test_a_stored_request_is_printed_with_its_names(tmp_path):
    players = [{"id": at, "name": name} for at, name in enumerate(["甲", "乙", "丙\x1b"])]
    file = tmp_path / "draw.json"
    file.write_text(json.dumps({"table_size": 2, "rounds": 4, "players": players}))
    status, told, _ = paiju_draw(str(file))
    assert status == 0
    assert "Bye: 丙?" in told
    assert "Repeats: 1\n" in told


@pytest.mark.parametrize(
    ("given", "told"),
    [
        (b"", "Line 1: A request is one JSON object"),
        (b'{\n\n"players": [1, 2],,\n}', "Line 3: A request is one JSON object"),
        (b"[" * 5000, "nested"),
        ({"players": [1, 1]}, "Line 1: “players” names the player “1” twice"),
    ],
    ids=["empty", "broken", "deep", "twice"],
)
def test_bad_input_is_refused(given, told):
    status, answer, complaint = paiju_draw("--json", given=given)
    assert (status, answer) == (1, "")
    assert told in complaint


@pytest.mark.parametrize(
    "arguments", ["", "--rounds 3", "--json --seed 1", "--players 1", "file --players 8"]
)
def test_wrong_usage(arguments):
    assert paiju_draw(*arguments.split())[0] == 2
