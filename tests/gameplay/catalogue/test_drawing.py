"""How cards are held, named and told."""

import re
from itertools import combinations_with_replacement

import pytest
from django.conf import settings
from django.utils import translation
from django.utils.html import strip_tags
from fontTools.ttLib import TTFont

from gameplay.catalogue.card_drawing import say_with_cards
from gameplay.rules.events import tell
from gameplay.rules.options import complete_options
from gameplay.rules.registry import GAMES, rules_for
from gameplay.rules.replay import Replay
from gameplay.rules.simulation import as_observed, simulate_hands
from tests.factories import MatchFactory, record
from tests.gameplay.catalogue.drawn import drawn
from tests.gameplay.scorer.phones import Phone, link_of, tap
from tests.web import text_of, url
from tools import card_font

HAN = "[\u4e00-\u9fff]"
NAMED = [game for game in GAMES.values() if game.card_name(game.kinds[0])]


@pytest.fixture(autouse=True)
def in_english():
    with translation.override("en"):
        yield


def test_a_hand_is_held_in_columns_with_the_hu_on_each():
    held = GAMES["daer"].arrange("拾一九贰二伍玖柒三玖玖陆九肆八")

    assert [(group.cards, group.figure) for group in held] == [
        ("玖玖玖", 9), ("一二三", 3), ("贰柒拾", 9), ("肆伍陆", 0), ("九九", 0), ("八", None),
    ]  # fmt: skip


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_arranging_a_hand_keeps_every_card(game):
    rules = rules_for(game.id, {}, max(game.seats))
    for moves in simulate_hands(rules, 5, "held"):
        for hand in filter(None, moves[0].get("hands", ())):
            held = [card for group in game.arrange(hand) for card in game.split(group.cards)]
            assert sorted(held) == sorted(game.split(hand))


def test_the_font_has_exactly_what_the_cards_print():
    assert set(map(chr, TTFont(card_font.FONT).getBestCmap())) == card_font.printed_characters()


@pytest.mark.parametrize("game", NAMED, ids=lambda game: game.id)
def test_tiles_have_the_english_names_of_their_rules_page(game):
    rulebook = (settings.RULEBOOKS / f"{game.id}.en.md").read_text("utf-8")

    assert [card for card in game.kinds if game.card_name(card).say() not in rulebook] == []


def test_no_pai_gow_hand_has_a_chinese_name_in_english():
    game = GAMES["paigow"]
    options, single = complete_options(game.options, {}), game.kinds[11:]
    hands = [
        h
        for h in combinations_with_replacement(game.kinds, 2)
        if h[0] != h[1] or h[0] not in single
    ]
    explained = [game.score(options, {"hand": " ".join(hand)}).score.explain() for hand in hands]

    said = [words.say() for each in explained for words in (each.groups[0].name, *each.steps)]
    assert len(hands) == 221
    assert [words for words in said if re.search(HAN, words)] == []


def test_every_pattern_has_an_english_gloss():
    names = [name.say() for game in GAMES.values() for name in game.patterns.values()]

    assert len(names) > 40
    glosses = {name: re.sub(f"^{HAN}+ ", "", name) for name in names}
    assert [name for name, gloss in glosses.items() if not (gloss and gloss.isascii())] == []


@pytest.mark.parametrize("game", NAMED, ids=lambda game: game.id)
def test_no_move_or_status_is_told_in_digits(game):
    rules = rules_for(game.id, {}, max(game.seats))
    for known in simulate_hands(rules, 3, "told"):
        replay = Replay(rules)
        for line, move in enumerate(as_observed(rules, known), 1):
            status = replay.play(move, line).view(()).status
            for told in (tell(game, move), *(each for each in status if "cards" in each.values)):
                assert not re.search(
                    r"\b[1-6]{2}\b", strip_tags(say_with_cards(game, told, "ABCDEFGH"))
                )


def test_the_history_draws_and_names_a_tile(club, referee):
    match = MatchFactory(club=club, game="tiengow")
    record(match, {"type": "deal", "dealer": 0}, {"type": "play", "seat": 0, "cards": "56"})

    page = referee.get(url("history", match.stream))

    assert drawn(GAMES["tiengow"], page.content.decode()) == ["56"]
    assert "plays Axe" in text_of(page)


def test_the_pad_names_the_tiles_that_it_refuses(club, stranger):
    match = MatchFactory(club=club, game="tiengow")
    record(match, {"type": "deal", "dealer": 0})

    answer = Phone(stranger, link_of(match)).send(tap("play", seat=0, cards="66 56"))

    assert "“Heaven, Axe” can't be played together" in answer["refusal"]
