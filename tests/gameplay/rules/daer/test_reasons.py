"""Each fact that a reason states, checked against the engine over many positions."""

from collections import Counter
from functools import cache

import pytest

from frame.phrases import Phrase
from gameplay.bots.explaining import explain
from gameplay.bots.levels import advise
from gameplay.rules.chance import Chance
from gameplay.rules.daer import cards
from gameplay.rules.daer.bots import advice as bots
from gameplay.rules.daer.bots.beliefs import beliefs_of
from gameplay.rules.daer.bots.candidates import Candidate
from gameplay.rules.daer.bots.causes import causes_of
from gameplay.rules.daer.bots.estimating import RUNS_GIVEN, SETS_GIVEN, estimates
from gameplay.rules.daer.bots.features import release_features
from gameplay.rules.daer.bots.maxims import eats_fresh
from gameplay.rules.daer.cards import KIND, NAMES, ONE
from gameplay.rules.daer.columns import CHI, PENG, ZHAO, ways_to_eat
from gameplay.rules.daer.winning import raised_to_zhao, waits
from gameplay.rules.observation import HandInPlay
from gameplay.rules.registry import rules_for
from gameplay.rules.simulation import simulate_hands
from tests.gameplay.rules.daer.test_bots import position

TABLES = [
    (3, (), 14),
    (2, (("scoring", "mingtang"),), 3),
    (4, (("peng_upgrade", True), ("win_claims_set", False), ("min_hu", 15)), 3),
]
RED = "二七十贰柒拾"


@cache
def explained():
    """Each position where a seat has a choice, with its advice."""
    found = []
    for seats, options, hands in TABLES:
        rules = rules_for("daer", dict(options), seats)
        for events in simulate_hands(rules, hands, "reasons"):
            for length in range(1, len(events)):
                play = HandInPlay(rules, events[:length])
                for seen in map(play.observe, range(seats)):
                    if len(seen.choices()) > 1:
                        found.append((seen, explain(seen, "strong", Chance(""))))
    return found


def clauses_of(told):
    if isinstance(told, Phrase):
        yield told
        for value in told.values.values():
            yield from clauses_of(value)


def stating(beginning):
    """Every clause that begins so: its position, its choice and its values."""
    return [
        (seen, each, clause.values)
        for seen, advice in explained()
        for each in advice
        for clause in clauses_of(each.reason)
        if clause.text.startswith(beginning)
    ]


def after(seen, advice):
    """The seat's view once the engine has played the choice, and the discard that it names."""
    moves, named = [advice.move] if advice.move else [], advice.reason.values["move"]
    if "claim" in named.values:
        moves.append({"type": "discard", "seat": seen.seat, "card": named.values["card"]})
    return HandInPlay(seen.rules, [*seen.events, *moves]).hand


def copies_unseen(seen, kinds):
    """Counted from the record alone."""
    deal, *moves = seen.events
    others = [move for move in moves if move.get("seat") != seen.seat]
    shown = Counter(deal["hands"][seen.seat])
    shown.update(move["card"] for move in moves if move["type"] == "draw")
    by_dealer = Counter()
    for move in others:
        copies = {"discard": 1, "peng": 2, "zhao": 3, "long": 4}.get(move["type"], 0)
        if move["type"] == "zhao" and any(
            (each["type"], each.get("card")) == ("peng", move["card"]) for each in others
        ):
            copies = 0
        given = Counter("".join(move.get("melds", ())) or move.get("card", "") * copies)
        given -= Counter(move["card"] if "melds" in move else "")
        shown += given
        by_dealer += given if move.get("seat") == deal["dealer"] else Counter()
    if deal["dealer"] != seen.seat and deal.get("shown") and not by_dealer[deal["shown"]]:
        shown[deal["shown"]] += 1
    return sum(4 - shown[kind] for kind in kinds)


def would_wait(seen, advice):
    """By trying every card, every way to claim it and every discard."""
    hand = after(seen, advice)
    table, found = hand.table, []
    held, laid = table.held(seen.seat), table.seats[seen.seat].laid
    passed = hand.view([seen.seat]).seats[seen.seat].passed
    offer = table.on_offer
    if offer and offer.seat == seen.seat and not offer.drawn:
        passed += NAMES[offer.card]
    elif offer and any(each and each["type"] == "chi" for each in seen.choices()):
        passed += NAMES[offer.card] * (advice.move is None)
    for kind, name in enumerate(NAMES):
        copies, ways = cards.count(held, kind), []
        if copies > 1:
            ways = [(held - copies * ONE[kind], (*laid, (PENG if copies == 2 else ZHAO)[kind]))]
        elif name not in passed:
            eats = ways_to_eat(cards.free_cards(held), kind)
            ways = [(held + ONE[kind] - sum(c.pile for c in way), laid + way) for way in eats]
        if table.rules.peng_upgrade and PENG[kind] in laid:
            ways.append((held, raised_to_zhao(laid, PENG[kind])))
        if copies_unseen(seen, name) and any(
            waits(table.rules, rest - discard, columns)
            for rest, columns in ways
            for discard in (0, *(ONE[each] for each in cards.kinds_in(cards.free_cards(rest))))
        ):
            found.append(name)
    return found


def test_the_reasons_change_no_figure_and_no_order():
    for seen, advice in explained()[::10]:
        plain = advise(seen, "strong", Chance(""))

        assert [each._replace(reason=None, mistake=None) for each in advice] == plain
        assert all(each.reason for each in advice)


def test_the_waits_are_the_engines_and_their_copies_are_those_unseen():
    stated = {id(each): values for _, each, values in stating("it waits for")}
    for seen, advice in explained():
        for each in advice:
            if each.move and each.move["type"] in ("win", "long"):
                continue
            declines = each.move is None and {"type": "win", "seat": seen.seat} in seen.choices()
            waiting = after(seen, each).view([seen.seat]).seats[seen.seat].waiting
            true = [] if declines and seen.hand.table.offers else [wait.card for wait in waiting]
            said = stated.get(id(each), {})

            assert said.get("kinds", []) == true
            assert said.get("count", 0) == copies_unseen(seen, true)
    assert len(stated) > 50


def test_the_cards_that_would_make_it_wait_are_exactly_those_named():
    stated = stating("it waits once")
    for seen, each, values in stated[::12]:
        assert values["kinds"] == would_wait(seen, each)
        assert values["count"] == copies_unseen(seen, values["kinds"])
    assert len(stated) > 300


def test_a_hand_that_is_called_slower_is_more_than_one_claim_from_waiting():
    stated = stating(("it is slower", "it needs at least"))
    for seen, each, _ in stated[::12]:
        if not any(clause.text.startswith("it may not") for clause in clauses_of(each.reason)):
            assert would_wait(seen, each) == []
    assert len(stated) > 100


def test_what_is_said_of_the_rival_is_what_the_rival_says_of_itself():
    checked = 0
    for _, advice in explained():
        own = {}
        for each in advice:
            named = each.reason.values.get("move")
            counts = [
                c.values.get("count", 0) for c in clauses_of(each.reason) if "waits" in c.text
            ]
            if named:
                own[named.values.get("claim", named).say()] = counts
        for clause in (clause for each in advice for clause in clauses_of(each.reason)):
            if clause.text.startswith("%(rival)s leaves"):
                checked += 1
                assert own[clause.values["rival"].say()] == [clause.values["count"]]
    assert checked > 50


def test_a_kept_card_does_make_a_column_with_each_card_named():
    stated = stating(("it keeps %(card)s", "kept, "))
    columns = [column.pile for column in (*CHI.values(), *PENG)]
    for seen, _, values in stated:
        free = cards.free_cards(seen.hand.table.held(seen.seat))
        card = ONE[KIND[values["card"]]]
        for name in values["kinds"]:
            thirds = [ONE[each] for each in cards.kinds_in(free - card)]

            assert any(card + ONE[KIND[name]] + third in columns for third in thirds)
            assert copies_unseen(seen, name)
    assert len(stated) > 10


def test_a_column_that_is_broken_up_was_whole_and_is_no_longer():
    stated = stating("it breaks up")
    for seen, each, values in stated:
        column = CHI[cards.pack(values["column"])].pile

        assert cards.holds(cards.free_cards(seen.hand.table.held(seen.seat)), column)
        assert not cards.holds(after(seen, each).table.held(seen.seat), column)
    assert len(stated) > 10


def test_a_hand_that_waits_is_said_to_play_for_a_colour_only_if_a_wait_makes_it():
    stated = stating("it plays for")
    for seen, each, values in stated:
        waiting = after(seen, each).view([seen.seat]).seats[seen.seat].waiting
        wins = [win for wait in waiting for win in wait.scores.values()]
        reds = [sum(column.reds for column in win.columns) for win in wins]
        if reds and "it may not" not in each.reason.say():
            assert max(reds) >= 10 if "红胡" in values["pattern"].text else min(reds) == 0
    assert stated


def test_a_win_brings_what_is_said():
    stated = stating("%(hu)s hu, for")
    for seen, each, values in stated:
        verdict = after(seen, each).verdict()

        assert (verdict.score.hu, verdict.deltas[seen.seat]) == (
            values["hu"],
            int(values["points"]),
        )
    assert len(stated) > 10


def test_a_saying_is_used_only_where_the_cards_fit_it():
    stated = stating("%(maxim)s")
    for seen, _, values in stated:
        maxim, fact = values["maxim"].text, values["fact"].values
        card, rival = fact.get("card"), fact.get("rival")
        offers = [each["card"] for each in seen.events if each["type"] in ("draw", "discard")]
        if maxim == "lone cards first":
            others = cards.free_cards(seen.hand.table.held(seen.seat)) - ONE[KIND[card]]
            twos = [ONE[KIND[card]] + ONE[each] for each in cards.kinds_in(others)]
            assert not any(cards.holds(column, two) for column in CHI for two in twos)
        elif maxim == "small before big":
            assert KIND[card] < 10 <= KIND[rival]
        elif maxim == "keep red and shed black":
            assert (card in RED, rival in RED) == (False, True)
        elif maxim == "eat the fresh and shed the seen":
            assert (card in offers, rival in offers, offers.count(offers[-1])) == (True, False, 1)
        else:
            assert maxim == "block the next seat"
            assert "the next seat" in values["fact"].say()
    assert len(stated) > 3


@pytest.mark.parametrize(("drawn_earlier", "fits"), [("六", True), ("九", False)])
def test_eat_the_fresh_needs_a_fresh_card_eaten_and_a_seen_one_shed(drawn_earlier, fits):
    """The simulated hands above are too few to have this saying."""
    moves = [
        ("discard", 1, "贰"), ("draw", 2, "壹"), ("peng", 2, "壹"), ("discard", 2, "一"),
        ("draw", 0, "一"), ("draw", 1, drawn_earlier), ("draw", 2, "贰"), ("draw", 0, "二"),
        ("draw", 1, "拾"), ("draw", 2, "九"),
    ]  # fmt: skip
    seen = position(
        "一二三四四五七八八九叁叁伍陆陆陆捌玖玖拾",
        *({"type": kind, "seat": seat, "card": card} for kind, seat, card in moves),
        {"type": "chi", "seat": 0, "card": "九", "melds": ["九九玖"]},
        dealer=1,
    )
    table = seen.hand.table
    shed = {
        each.choice["card"]: Candidate(table, 0, each, None)
        for each in estimates(bots._model("tiers"), table, 0, seen.choices(), True)
    }

    assert bool(eats_fresh(shed["一"], shed["八"])) == fits
    assert not eats_fresh(shed["伍"], shed["八"])
    assert not eats_fresh(shed["一"], shed["二"])


def test_fresh_cards_and_the_hu_of_a_peng_are_as_the_table_shows():
    fresh, pengs = stating("%(card)s has gone by"), stating("a rival's peng")
    for seen, _, values in fresh:
        seats = seen.hand.view(()).seats
        face_up = [seat.dead + "".join(group.cards for group in seat.laid) for seat in seats]

        assert values["card"] in "".join(seat.dead for seat in seats)
        assert values["rival"] not in "".join(face_up)
    for seen, _, values in pengs:
        assert [values["less"], values["more"]] == [
            PENG[KIND[values[key]]].hu for key in ("card", "rival")
        ]
        assert copies_unseen(seen, values["rival"]) >= 2
    assert fresh + pengs


def test_either_is_fine_exactly_within_the_error_and_any_other_choice_has_its_kind():
    kinds = Counter()
    for seen, advice in explained():
        if advice[0].move and advice[0].move["type"] == "long":
            continue
        fine = [round(advice[0].points - each.points, 2) <= each.error for each in advice]
        for each, is_fine in zip(advice, fine, strict=True):
            kinds[each.mistake] += 1
            types = [choice.move and choice.move["type"] for choice in (advice[0], each)]

            assert (each.mistake is None) == is_fine
            assert ("either is fine" in each.reason.say()) == (is_fine and sum(fine) > 1)
            assert each.mistake is None or each.mistake in seen.rules.game.coach.mistakes
            assert each.mistake != "ate" or types == [None, "chi"]
            assert each.mistake != "passed" or types == ["chi", None]
            assert is_fine or types[0] != "win" or each.mistake == "declined_win"
    assert kinds.keys() >= {"slower", "fewer_waits", "smaller_win", "ate", "passed", "declined_win"}


def test_the_causes_add_up_to_the_difference_and_read_the_inputs_that_they_name():
    for seen, _ in explained()[:120:6]:
        table, model = seen.hand.table, bots._model("tiers")
        found = [each for each in estimates(model, table, seen.seat, seen.choices()) if each.line]
        given = release_features(beliefs_of(table, seen.seat))
        for worse in found[1:]:
            shares = causes_of(model, found[0], worse)

            assert sum(shares.values()) == pytest.approx(found[0].points - worse.points)
            if worse.line.discard is not None:
                read = [*worse.inputs[SETS_GIVEN], *worse.inputs[RUNS_GIVEN]]
                assert read == given[worse.line.discard].tolist()


def test_a_stated_risk_is_the_estimates_own():
    stated = stating("%(card)s wins for a rival")
    for seen, each, values in stated:
        table = seen.hand.table
        found = estimates(bots._model(table.rules.scoring), table, seen.seat, seen.choices())
        risks = {
            NAMES[e.line.discard]: e.risk for e in found if e.line and e.line.discard is not None
        }

        assert float(values["risk"][:-1]) == pytest.approx(100 * risks[values["card"]], abs=0.5)
        assert each.reason.say().count("%") in (1, 2)
    assert stated


def test_the_sentence_for_a_discard_that_waits():
    seen = position("一二三壹贰叁贰柒拾陆陆陆捌捌捌八九十四五玖")

    best = explain(seen, "strong", Chance(""))[0]

    assert best.reason.say().startswith("discarding 玖: it waits for 三, 六, with 7 unseen")


def test_a_seat_that_has_fouled_is_promised_no_win():
    missed = [
        {"type": "discard", "seat": 0, "card": "玖"},
        {"type": "draw", "seat": 1, "card": "十"},
        {"type": "draw", "seat": 2, "card": "六"},
    ]
    seen = position("一二三壹贰叁肆柒拾陆陆陆捌捌捌八十十四五玖", *missed)

    advice = explain(seen, "strong", Chance(""))

    assert len(advice) > 1
    assert all("has fouled" in each.reason.say() and not each.mistake for each in advice)
    assert all(each.win == 0 and each.points < 0 for each in advice)
