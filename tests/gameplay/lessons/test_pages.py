"""The lessons' pages and the story, for a stranger."""

import json
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from gameplay.models import HiddenGame

CHINESE, ENGLISH = {"accept-language": "zh-hans"}, {"accept-language": "en"}


def data_in(response, name):
    return json.loads(re.search(f'<script id="{name}"[^>]*>(.*?)</script>', response.text)[1])


def test_the_list_without_a_game_is_the_default_games(stranger):
    page = stranger.get("/lessons/").text

    assert all(f'href="/lessons/daer/{number}/"' in page for number in range(1, 10))


@pytest.mark.parametrize("address", ["/games/", "/rules/daer/", "/lessons/daer/"])
def test_the_puzzle_and_the_story_are_linked(stranger, address):
    page = stranger.get(address).text

    assert all(f'href="/{part}/daer/' in page for part in ("lessons", "puzzle", "story"))


@pytest.mark.parametrize("language", [CHINESE, ENGLISH])
def test_each_step_has_a_right_answer_and_a_reply_to_every_other(stranger, language):
    for number in range(1, 10):
        script = data_in(stranger.get(f"/lessons/daer/{number}/", headers=language), "lesson")

        assert any(step["choices"] for step in script["steps"])
        for choices in filter(None, (step["choices"] for step in script["steps"])):
            assert any(choice["right"] for choice in choices)
            assert all(choice["reply"] for choice in choices)


def test_no_question_shows_its_own_answer(stranger):
    hu = data_in(stranger.get("/lessons/daer/3/"), "lesson")["steps"][-1]
    *questions, last = data_in(stranger.get("/lessons/daer/9/"), "lesson")["steps"]

    assert hu["before"]["outlook"] == ""
    assert (
        "36" in data_in(stranger.get("/lessons/daer/4/"), "lesson")["steps"][0]["before"]["outlook"]
    )
    assert [step["before"]["result"] for step in questions] == ["", ""]
    assert "+16" in last["before"]["result"]


def test_only_a_reader_of_english_gets_numbers_in_the_corners(stranger):
    assert ">10</text>" in stranger.get("/lessons/daer/1/", headers=ENGLISH).text
    assert ">10</text>" not in stranger.get("/lessons/daer/1/", headers=CHINESE).text


def test_nothing_is_stored(stranger):
    with CaptureQueriesContext(connection) as queries:
        for address in ("/lessons/", "/lessons/daer/5/", "/puzzle/daer/", "/puzzle/daer/answer/"):
            assert stranger.get(address).status_code == 200

    assert [each["sql"] for each in queries if not each["sql"].startswith("SELECT")] == []
    assert "sessionid" not in stranger.cookies


@pytest.mark.parametrize(
    "address",
    ["lessons/daer/0", "lessons/daer/10", "lessons/dice", "puzzle/dice", "story/dice", "story/x"],
)
def test_what_has_no_lesson_is_not_found(stranger, address):
    assert stranger.get(f"/{address}/").status_code == 404


def test_a_game_that_is_switched_off_is_not_taught(stranger):
    HiddenGame.objects.create(game="daer")

    for address in ("/lessons/", "/lessons/daer/1/", "/puzzle/daer/", "/story/daer/"):
        assert stranger.get(address).status_code == 404


@pytest.mark.parametrize("language", [CHINESE, ENGLISH])
def test_the_story_has_the_saying_and_its_source(stranger, language):
    page = stranger.get("/story/daer/", headers=language).text

    assert "入局斗牌，必先练品" in page
    assert "《浅论泸州大貮游戏——合江规则把玩技巧》" in page
