"""The list of games, their rules pages, the calculator, and the administrator's choice."""

import re

import pytest
from django import forms

from gameplay.catalogue.enabled_games import offered_games
from gameplay.catalogue.option_fields import option_fields, options_as_initial, options_chosen
from gameplay.rules.options import complete_options
from gameplay.rules.registry import GAMES
from paiju.demo.games import play_every_game
from tests.factories import add_members, record
from tests.web import api, submit, text_of, url

STAKES = re.compile(r"\b(pays?|paid|bets?|wagers?|stakes?)\b|赌|押注|下注|赔", re.IGNORECASE)


def test_anyone_sees_the_games_with_their_rules_and_calculators(stranger):
    page = stranger.get(url("games"))
    links = re.findall(r'href="/(rules|calculator)/(\w+)/"', page.content.decode())

    assert [game for kind, game in links if kind == "rules"] == list(GAMES)
    assert [game for kind, game in links if kind == "calculator"] == ["daer", "changpai", "paigow"]
    assert "There are no stakes" in text_of(page)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("language", ["en", "zh"])
def test_a_rules_page_draws_its_examples_and_marks_its_rulings(client_of, game, language):
    page = client_of(language=language).get(url("rulebook", game))
    html = page.content.decode()

    assert f'<use href="#{game}-' in html
    assert 'class="ruling"' in html
    assert not re.search(r"<code>[\d ]+</code>", html)
    assert not STAKES.search(
        re.sub("(no|money or) stakes|[不没][^，。]{0,4}赌注?", "", text_of(page))
    )


@pytest.mark.parametrize(
    ("game", "boxes", "said"),
    [
        (
            "daer",
            {"hand": "八九壹贰贰叁肆伍陆柒柒捌玖拾", "chi": "一二三", "peng": "五", "card": "十"},
            "This hand wins",
        ),
        (
            "daer",
            {
                "hand": "一二三四五六八九壹贰贰叁肆伍陆柒柒捌玖拾",
                "card": "十",
                "arrival": "own_draw",
            },
            "own draw ×2",
        ),
        ("daer", {"hand": "一二三四五六八九壹贰贰叁肆伍陆柒柒捌玖拾"}, "Waiting for"),
        ("changpai", {"hand": "22 46 25 34", "sets": "13 13 13"}, "10 tuo, 3 fan, value 16"),
        ("changpai", {"hand": "12 56 11 66 16"}, "Waiting for"),
        ("changpai", {"hand": "12 56 11 66 16 55"}, "Without a partner to make 14: One-Six, Plums"),
        (
            "changpai",
            {
                "hand": "14 45 12 56 16 25 23 36 26 33",
                "eaten": "11 66 13 46",
                "sets": "44 44 44 55 55 55",
            },
            "20 tuo, 1 fan, value 2",
        ),
        ("paigow", {"hand": "66 36"}, "Heaven wong"),
        (
            "paigow",
            {"hand": "66 36", "option_tiles": 2, "option_specials": "gong"},
            "1 with Heaven",
        ),
        ("paigow", {"hand": "66 36 12 24"}, "High: The supreme. Low: Heaven wong."),
    ],
)
def test_the_calculator_scores_and_explains_without_signing_in(stranger, game, boxes, said):
    assert said in text_of(stranger.get(url("calculator", game), boxes))


@pytest.mark.parametrize(
    ("game", "boxes", "cause"),
    [
        ("paigow", {"hand": "66 78"}, "“78” is not a tile"),
        ("paigow", {"hand": "66 11 44"}, "two tiles, not 3"),
        ("changpai", {"hand": "11 66", "sets": "13 13"}, "“Harmony, Harmony” is no group"),
        ("changpai", {"hand": "11 66", "option_ladder": "1 2 x"}, "a list of 5 whole numbers"),
        ("changpai", {"hand": "11 " * 200}, "at most 400 characters"),
        ("daer", {"hand": "一二三", "chi": "一二四"}, "is not a chi column"),
    ],
)
def test_the_calculator_names_the_cause_and_keeps_the_cards(stranger, game, boxes, cause):
    page = stranger.get(url("calculator", game), boxes)

    assert (page.status_code, cause in text_of(page)) == (400, True)
    assert f'value="{boxes["hand"]}"' in page.content.decode()


def test_a_game_with_no_hand_to_score_has_no_calculator(stranger, paiju):
    assert stranger.get(url("calculator", "dice")).status_code == 404
    assert "has no hand to score by itself" in paiju("score", "--game", "dice", "456").err


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
@pytest.mark.parametrize("locked", [False, True])
def test_every_games_options_go_through_a_form_and_back(game, locked):
    options = complete_options(game.options, {})
    form_class = type("Options", (forms.Form,), option_fields(game))
    shown = form_class(initial=options_as_initial(options))
    sent = form_class({} if locked else {f.name: f.value() for f in shown}, initial=shown.initial)
    for field in sent.fields.values():
        field.disabled = locked

    assert sent.is_valid()
    assert complete_options(game.options, options_chosen(game, sent.cleaned_data)) == options
    assert all(option.describe(options[option.key]) is not None for option in game.options)


def test_a_game_switched_off_disappears_but_its_matches_stay(
    outsider, owner, stranger, club, match
):
    record(match, {"type": "result", "deltas": [3, -1, -1, -1]})
    assert url("choose_games") in outsider.get("/").content.decode()

    page = submit(outsider, url("choose_games"), games=["changpai", "dice"])

    assert "Da'er" not in text_of(page)
    assert [game["id"] for game in api(stranger, "GET", "games/").json()] == ["changpai", "dice"]
    assert stranger.get(url("rulebook", "daer")).status_code == 404
    assert stranger.get(url("calculator", "daer")).status_code == 404
    assert "Pai Gow" not in text_of(stranger.get(url("calculator", "changpai")))
    assert owner.get(url("new_table", club.id, "daer")).status_code == 404
    table = {"game": "daer", "people": [*map(str, match.people)]}
    assert api(owner, "POST", f"clubs/{club.id}/tables/", table).json()["code"] == "not_offered"
    assert "+3" in text_of(owner.get(url("replay", match.stream, 1)))


def test_the_choice_through_the_api_needs_one_known_game(outsider):
    def choose(*games):
        return api(outsider, "PUT", "games/offered/", {"games": games}).json()

    assert choose("paigow") == {"games": ["paigow"]}
    assert (choose()["code"], choose("poker")["code"]) == ("no_games", "unknown_game")
    assert api(outsider, "GET", "games/offered/").json() == {"games": ["paigow"]}
    assert choose(*GAMES) == {"games": [game.id for game in offered_games()]} == {"games": [*GAMES]}


def test_the_demo_plays_every_game_and_each_can_be_replayed_in_both_languages(
    club, owner, client_of
):
    play_every_game(club.id, add_members(club, 6))
    tables = api(owner, "GET", f"clubs/{club.id}/tables/").json()["tables"]
    chinese = client_of(club.owner, "zh")

    assert sorted(table["game"] for table in tables) == sorted(GAMES)
    for table in tables:
        assert (table["confirmed"], table["scored_hands"]) == (True, 4)
        assert api(owner, "GET", f"matches/{table['id']}/replay/4/2/").json()["move"] == 2
        for client in (owner, chinese):
            page = client.get(url("replay", table["id"], 4))
            assert f'<use href="#{table["game"]}-' in page.content.decode()
            assert not STAKES.search(text_of(page))
