"""`paiju advise`, `paiju review` and `paiju simulate --levels`."""

import json

import pytest

from gameplay.rules.observation import HandInPlay
from gameplay.rules.record import read_record, write_record
from gameplay.rules.registry import GAMES, rules_for, usual_seats
from gameplay.rules.simulation import as_observed, simulate_hands

HAND = "柒柒柒壹贰叁一二三肆伍陆八九十捌玖拾四五"
DEAL = {"type": "deal", "dealer": 0, "hands": [None, HAND, None]}


def offered(card, **more):
    events = [DEAL, {"type": "discard", "seat": 0, "card": card}]
    return {"game": "daer", "players": 3, "seat": 1, "events": events, **more}


def advised(paiju, *positions):
    done = paiju("advise", "--json", stdin="\n".join(map(json.dumps, positions)))
    return done, [json.loads(line) for line in done.out.splitlines()]


def record_of(rules, events):
    return "".join(write_record(rules, "甲乙丙丁"[: rules.seats], events))


def test_a_seat_gets_exactly_its_answers_to_the_card_on_offer(paiju):
    across = [{**DEAL, "dealer": 2}, {"type": "discard", "seat": 2, "card": "七"}]

    done, (eat, win, forced, nothing) = advised(
        paiju, *map(offered, "七六柒"), offered("七", events=across)
    )

    assert done.status == 0
    assert {str(each["move"] and each["move"]["melds"]) for each in eat["choices"]} == {
        "None",
        "['七八九']",
        "['二七十']",
    }
    assert win["choices"][0]["move"] == {"type": "win", "seat": 1}
    assert [each["move"]["type"] for each in forced["choices"]] == ["zhao"]
    assert [each["move"] for each in nothing["choices"]] == [None]


def test_the_same_request_gets_the_same_answer_whatever_the_others_hold(paiju):
    told_more = offered("七")
    told_more["events"] = [
        {**DEAL, "hands": ["一一二二三三四四五五六六七七八八九九十十壹", HAND, None]},
        told_more["events"][1],
    ]

    _, (first, again, knowing) = advised(paiju, offered("七"), offered("七"), told_more)

    assert first == again == knowing


@pytest.mark.parametrize(
    ("position", "cause"),
    [
        (offered("七", seat=2), "are not all known"),
        (offered("七", seat=3), "“seat” must be"),
        (offered("七", level="best"), "“level” must be"),
        (offered("七", players="three"), "“players” must be"),
        (offered("七", events=[]), "“events” must be"),
        (offered("七", events=[DEAL, DEAL]), "Event 2: A position is one deal"),
        (offered("七", events=[DEAL, {"type": "draw", "seat": 1, "card": "七"}]), "Event 2: "),
    ],
)
def test_an_impossible_position_is_refused_with_its_line(paiju, position, cause):
    done, (before, refused, after) = advised(paiju, offered("七"), position, offered("七"))

    assert (done.status, before) == (1, after)
    assert refused["message"].startswith("Line 2: ")
    assert cause in refused["message"]


def test_a_person_is_advised_in_words(paiju):
    record = record_of(rules_for("daer", {}, 3), offered("六")["events"])

    done = paiju("advise", "-", "--seat", 1, stdin=record)

    assert done.out.startswith("乙 calls a win (+12.0 points, 100% to win)")
    assert "乙 passes" in done.out
    assert paiju("advise", "-", stdin=record).status == 2


@pytest.mark.parametrize("game", GAMES)
def test_a_review_is_the_same_from_an_observed_record(paiju, game):
    rules = rules_for(game, {}, usual_seats(GAMES[game]))
    (known,) = simulate_hands(rules, 1, "review")

    first, second = (
        json.loads(paiju("review", "-", "--json", stdin=record_of(rules, events)).out)
        for events in (known, as_observed(rules, known))
    )

    assert first == second
    assert bool(first["hands"][0]["decisions"]) == (game != "dice")


def test_a_review_has_each_decision_at_its_line(paiju):
    rules = rules_for("daer", {}, 3)
    text = paiju("simulate", "--players", 3, "--hands", 3, "--levels", "strong,simple,steady").out
    record = read_record(text.encode())

    hands = json.loads(paiju("review", "-", "--json", stdin=text).out)["hands"]

    passes = 0
    for first, hand in zip(record.replay.first_lines, hands, strict=True):
        for each in hand["decisions"]:
            line, seat, played = each["line"], each["seat"], each["played"]
            before = [record.events[n] for n in range(first, line + (played is None))]
            choices = HandInPlay(rules, before).hand.choices(seat)
            assert played in choices
            assert each["best"] in choices
            assert played in (None, record.events[line])
            assert each["loss"] >= 0
            assert each["loss"] == 0 or seat != 0
            passes += played is None
    assert passes
    assert "Better: " in paiju("review", "-", stdin=text).out


def test_seats_whose_cards_are_unknown_are_left_out(paiju):
    rules = rules_for("daer", {}, 3)
    (known,) = simulate_hands(rules, 1, "review")
    events = [e for e in as_observed(rules, known) if e["type"] != "reveal" or e["seat"] == 2]

    review = json.loads(paiju("review", "-", "--json", stdin=record_of(rules, events)).out)

    assert {each["seat"] for each in review["hands"][0]["decisions"]} == {2}


@pytest.mark.parametrize("levels", ["strong,simple", "strong,simple,best"])
def test_each_seat_needs_a_level(paiju, levels):
    done = paiju("simulate", "--players", 3, "--levels", levels)

    assert done.status == 2
    assert "a level for each of the 3 seats" in done.err
