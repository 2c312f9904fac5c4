"""A featured table tells the hall only what lies open."""

import re

import pytest

from gameplay.catalogue.table_drawing import draw_table
from gameplay.matches.commands import undo_move
from gameplay.rules.entry import score_winning_hand
from gameplay.rules.observation import seen_by
from gameplay.rules.replay import replay_events
from gameplay.rules.simulation import as_observed, simulate, simulate_hands, with_a_slip
from tests.factories import TournamentFactory, draw, record, system
from tests.gameplay.rules.winning_hands import at_the_end
from tests.web import api, text_of, url

GAMES = {"daer": 3, "changpai": 4, "tiengow": 4, "gupai": 4, "jielong": 4, "paigow": 4, "dice": 3}


def featured(club, owner, game="daer"):
    seats = GAMES[game]
    tournament = TournamentFactory(
        club=club, game=game, players=seats, table_size=seats, public=True
    )
    (match,) = draw(tournament)
    choice = {"slide": "table", "table": 1}
    assert api(owner, "POST", f"tournaments/{tournament.stream}/screen/", choice).status_code == 200
    return match, list(simulate(match.rules, 1, "featured"))


def fetched(client, match):
    page = client.get(url("projector", match.tournament), headers={"paiju-refresh": "1"})
    return page.content, page["ETag"], page["Paiju-Version"]


def slide(client, match):
    return re.search(b'<div id="slide".*(?=<nav)', fetched(client, match)[0], re.S)[0]


def felt(client, match):
    return re.search(
        r'<div class="felt.*?(?=<div class="foot")', fetched(client, match)[0].decode(), re.S
    )[0]


def faces(markup):
    return [face for face in re.findall(r'<use href="(.*?)"', markup) if not face.endswith("back")]


@pytest.mark.parametrize("game", GAMES)
def test_it_draws_what_a_record_with_no_hidden_card_would_even_for_a_referee(club, owner, game):
    match, events = featured(club, owner, game)
    rules, so_far = match.rules, events[: min(len(events) - 1, 12)]
    open_record = [seen_by(rules, event, -1) for event in so_far]
    record(match, *so_far)

    shown = felt(owner, match)

    # A secret move leaves backs on the table, and no face.
    table = replay_events(rules, [*filter(None, open_record)]).hands[0].view(range(rules.seats))
    assert faces(shown) == faces(draw_table(rules.game, table, "abcd"))
    assert 'class="piles held"' not in shown
    assert "Waiting for" not in shown


def test_no_byte_depends_on_the_concealed_cards_or_on_who_asks(club, owner, stranger):
    match, events = featured(club, owner)
    deal, discard = events[:2]
    record(match, deal, discard)
    before = slide(stranger, match)
    assert slide(owner, match) == before

    for _ in range(2):
        undo_move(system(), match.stream)
    hands, (one, other) = list(deal["hands"]), {0, 1, 2} - {deal["dealer"]}
    hands[one], hands[other] = hands[other], hands[one]
    record(match, {**deal, "hands": hands, "stock": deal["stock"][::-1]}, discard)

    assert slide(stranger, match) == before


def test_a_referees_look_at_a_hand_moves_nothing_though_it_finds_a_foul(club, owner, stranger):
    match, events = featured(club, owner)
    known = with_a_slip(match.rules, events, "slip")
    (foul, *_) = replay_events(match.rules, known).hands[0].verdict().fouls
    so_far = as_observed(match.rules, known[: foul.line + 1])
    reveals = [event for event in so_far if event["type"] == "reveal"]
    record(match, *so_far[: -len(reveals)])
    before = [fetched(client, match) for client in (owner, stranger)]

    record(match, *reveals)

    (hand,) = api(owner, "GET", f"matches/{match.stream}/").json()["hands"]
    assert (hand["outcome"], bool(hand["fouls"])) == ("unfinished", True)
    assert [fetched(client, match) for client in (owner, stranger)] == before


def test_it_follows_each_move_and_opens_the_hands_until_the_next_deal(club, owner, stranger):
    match, events = featured(club, owner)
    versions = {fetched(stranger, match)[2]}
    for event in events[:3]:
        record(match, event)
        versions.add(fetched(stranger, match)[2])
    assert len(versions) == 4

    record(match, *events[3:])
    assert felt(stranger, match).count('class="piles held"') == 3

    record(match, {**events[0], "carry": {}})
    assert 'class="piles held"' not in felt(stranger, match)


def test_a_table_that_keeps_only_points_shows_those(club, owner, stranger):
    match, _ = featured(club, owner)

    record(match, {"type": "result", "deltas": [14, -6, -8]})

    shown = text_of(stranger.get(url("projector", match.tournament)))
    assert re.search(r"Table 1 · Hand 1 Seat 1 选手\d+ \+14 ", shown)


@pytest.mark.parametrize("game", ["daer", "changpai", "tiengow", "gupai", "jielong"])
def test_a_hand_that_is_known_by_its_end_shows_its_winning_cards(club, owner, stranger, game):
    match, _ = featured(club, owner, game)
    rules = match.rules
    hands = (replay_events(rules, each).hands[0] for each in simulate_hands(rules, 20, "won"))
    won = next(hand for hand in hands if hand.verdict().winner is not None)
    given = {key: value for key, value in at_the_end(rules, won).items() if value is not None}

    record(match, score_winning_hand(rules, (), given))

    shown = slide(stranger, match).decode()
    assert f"+{max(won.verdict().deltas)}" in shown
    assert faces(shown)
