"""What a phone sends, and what it is told."""

import threading

import pytest
from django.db import connection
from django.test import Client

from gameplay.appeals.calls import is_calling
from gameplay.desk.seats import mend_seats
from gameplay.matches import commands, queries
from gameplay.rules.registry import GAMES
from gameplay.scorer.taps import MOST_TAPS
from gameplay.signatures.commands import signed_seats
from ledger import maintenance, store
from tests.factories import MatchFactory, derived_rows, finish, record, system
from tests.gameplay.rules.daer.scripts import WAITING, move, moves
from tests.gameplay.scorer.phones import Phone, link_of, tap
from tests.web import text_of, url

DEAL = {"type": "deal", "dealer": 0}
POINTS = {"type": "result", "deltas": [3, -1, -1, -1]}


@pytest.fixture
def phone(match, stranger):
    return Phone(stranger, link_of(match))


def outcomes(match):
    return [hand.outcome for hand in queries.hands_of(match)]


def stored(match):
    return queries.recorded_hand(match, None).moves[1:]


class TestMoves:
    def test_a_hand_from_the_deal_to_the_reveal(self, match, phone):
        assert phone.play(DEAL)["due"] == ["discard", 0]
        assert phone.play(*moves("0 discard 十; 1 win"))["due"] == ["reveal", 1]

        state = phone.send(tap("reveal", seat=1, cards=WAITING.replace("贰", "d2 ")))["state"]

        match.refresh_from_db()
        assert "(1 + 1) × 2 = 4" in state["scene"]
        assert (match.totals, state["due"]) == ([-6, 10, 2, -6], ["deal", 1])

    @pytest.mark.parametrize("typed", ["一二三 / 一壹壹", "一二三一壹壹", "x1 x2 x3 / x1 d1 d1"])
    def test_any_move_can_be_typed(self, match, phone, typed):
        phone.play(DEAL, move("0 discard 一"))

        phone.send(tap("chi", seat=1, card="x1", melds=typed))

        assert stored(match)[-1] == move("1 chi 一 一二三 一壹壹")

    def test_the_queue_stops_at_the_first_refusal(self, match, phone):
        answer = phone.send(*map(tap, [DEAL, *moves("0 discard 一; 3 draw 二; 1 draw 三")]))

        assert (answer["saved"], stored(match)) == (2, [move("0 discard 一")])
        assert f"{phone.state['names'][3]} can't draw now" in answer["refusal"]

    def test_a_refusal_names_the_box_and_not_the_records_key(self, match, client_of):
        phone = Phone(client_of(language="zh"), link_of(match))

        answer = phone.send(tap(DEAL), tap("discard", seat=0, card="一二"))

        assert "“牌”应为一张牌" in answer["refusal"]

    def test_a_new_cut_may_name_any_dealer(self, match, phone):
        phone.play(DEAL, move("0 win"))

        refused = phone.send(tap("deal", dealer=3))
        phone.send(tap("deal", dealer=3, carry="on"))

        assert "The deal falls to" in refused["refusal"]
        assert outcomes(match) == ["pending", "unfinished"]

    def test_a_referee_mends_an_earlier_hand(self, match, referee):
        earlier = record(match, DEAL, *moves("0 discard 十; 1 win"))["hand"]
        record(match, DEAL | {"carry": {}})
        phone = Phone(referee, url("pad", match.stream, earlier))

        phone.play({"type": "reveal", "seat": 1, "cards": WAITING})

        assert outcomes(match) == ["win", "unfinished"]
        assert "new hand" in phone.send(tap(DEAL))["refusal"]

    def test_a_reopened_match_takes_a_tap_that_changes_the_ranks(self, match, stranger):
        finish(match, 3, -1, -1, -1)
        commands.reopen_match(system(), match.stream, "a hand was missed")

        Phone(stranger, link_of(match)).play({"type": "result", "deltas": [-9, 9, 0, 0]})

        assert outcomes(match) == ["entered", "entered"]

    @pytest.mark.parametrize(
        "taps",
        [
            [tap("nonsense")],
            [tap("discard", seat=9, card="一")],
            [tap("discard", seat=0, card="\0")],
            [tap("result", points0="1e999")],
            [tap("winning_hand", dealer=0, winner=1, chi="一", declared=-1)],
            [tap("sign", seat=0, totals="x")],
            [tap("undo") | {"key": "a b"}],
            [tap("undo") | {"fields": {"accepts": "\0"}}],
            [tap("undo") | {"fields": 1}],
            [tap("undo")] * (MOST_TAPS + 1),
        ],
    )
    def test_nonsense_is_refused_in_words(self, match, phone, taps):
        phone.play(DEAL)
        length = store.length_of(match.stream)

        answer = phone.post(*taps).json()

        assert answer.get("refusal") or answer["message"]
        assert store.length_of(match.stream) == length

    @pytest.mark.parametrize("game", GAMES)
    def test_each_game_has_a_page_and_an_order(self, club, stranger, game):
        page = stranger.get(link_of(MatchFactory(club=club, game=game)))

        assert "Call the referee" in text_of(page)
        assert page.context["config"]["order"]["states"][0]["to"]


class TestSentTwice:
    """Situation 1: a poor connection sends one hand twice, even at once."""

    def test_one_after_the_other(self, match, phone):
        first, second = tap(POINTS), tap(POINTS)

        answers = [phone.post(first).json(), phone.post(first, second).json()]

        assert [answer["saved"] for answer in answers] == [1, 2]
        assert outcomes(match) == ["entered", "entered"]

    def test_at_once(self, committing_db):
        match = MatchFactory()
        phones, hand = [Phone(Client(), link_of(match)) for _ in range(4)], tap(POINTS)
        together, saved = threading.Barrier(len(phones)), []

        def send(phone):
            together.wait()
            saved.append(phone.send(hand)["saved"])
            connection.close()

        threads = [threading.Thread(target=send, args=[phone]) for phone in phones]
        for thread in threads:
            thread.start()
        for thread in threads:
            thread.join()

        assert (saved, outcomes(match)) == ([1] * 4, ["entered"])


class TestTwoPhones:
    @pytest.mark.parametrize("late", [tap(move("1 draw 九")), tap("undo"), tap(POINTS)])
    def test_the_second_cannot_overwrite_the_first(self, match, phone, client_of, late):
        phone.play(DEAL)
        other = Phone(client_of(), link_of(match))
        phone.play(move("0 discard 一"))

        assert "Another phone" in other.send(late)["refusal"]
        assert stored(match) == [move("0 discard 一")]

    def test_a_call_for_the_referee_neither_waits_nor_gets_in_the_way(
        self, match, phone, client_of
    ):
        phone.play(DEAL)

        Phone(client_of(), link_of(match)).send(tap(move("3 draw 一")), call="k")

        assert is_calling(match.stream)
        assert phone.play(move("0 discard 一"))["calling"]

    def test_an_idle_phone_is_told_only_of_a_change(self, match, phone):
        seen = {"if-none-match": phone.client.get(phone.address)["ETag"]}
        assert phone.client.get(phone.address, headers=seen).status_code == 304

        record(match, DEAL)

        assert phone.client.get(phone.address, headers=seen).json()["state"]["number"] == 1


class TestAfterARefereesChange:
    def test_a_corrected_hand_shows_as_its_points(self, match, phone):
        hand = record(match, DEAL, move("0 discard 一"), POINTS)["hand"]
        mend_seats(system(), match.stream, *match.people[:2], [hand], "swapped")

        last = phone.look()["moves"][-1]

        assert (last["type"], last["fields"]["points1"]) == ("result", "3")
        assert phone.play(POINTS)["number"] == 2


class TestWhatTheDeskIsSaidToKnow:
    def test_a_confirmed_match_takes_no_call_and_says_so(self, match, phone):
        finish(match, 3, -1, -1, -1)

        state = phone.send(call="k")["state"]

        assert (state["mayCall"], is_calling(match.stream)) == (False, False)

    def test_a_foul_that_waits_for_a_ruling_is_at_the_desk(self, match, phone):
        phone.play(DEAL, *moves("0 discard 一; 1 chi 一 一二三; 1 discard 一"))
        assert "desk has it" in phone.state["scene"]

        record(match, {"type": "penalty", "seat": 1, "foul": "burnt_bi"})

        assert "has ruled on it" in phone.look()["scene"]

    def test_a_false_win_is_not(self, phone):
        reveal = {"type": "reveal", "seat": 1, "cards": WAITING}

        scene = phone.play(DEAL, *moves("0 discard 玖; 1 win"), reveal)["scene"]

        assert "the desk is not told" in scene
        assert "desk has it" not in scene


class TestLighterDepths:
    def test_points_are_checked_for_their_sum(self, phone):
        assert "add up to 4" in phone.send(tap("result", points0="＋１０", points1="−6"))["refusal"]

    def test_points_settle_a_hand_that_waits_for_its_reveal(self, match, phone):
        phone.play(DEAL, *moves("0 discard 十; 1 win"), POINTS)

        assert (outcomes(match), stored(match)) == (["entered"], [move("0 discard 十"), POINTS])

    def test_the_winning_hand_is_scored_explained_and_kept(self, match, phone, referee):
        shown = tap("winning_hand", dealer=0, winner=1, hand=WAITING, card="十", discarder=0)

        state = phone.send(shown)["state"]

        assert "(1 + 1) × 1 = 2" in state["scene"]
        assert outcomes(match) == ["win"]
        assert "(1 + 1) × 1 = 2" in text_of(referee.get(url("replay", match.stream, 1)))

    @pytest.mark.parametrize(
        ("game", "depth", "offered"),
        [
            ("daer", "moves", ["moves", "winning_hand", "summary", "points"]),
            ("daer", "winning_hand", ["winning_hand", "summary", "points"]),
            ("daer", "summary", ["summary", "points"]),
            ("dice", "summary", ["points"]),
            ("daer", "points", ["points"]),
            ("dice", "winning_hand", ["moves", "points"]),
        ],
    )
    def test_the_tournament_chooses_the_deepest(self, club, stranger, game, depth, offered):
        page = stranger.get(link_of(MatchFactory(club=club, game=game, depth=depth)))

        assert page.context["config"]["depths"] == offered
        assert page.context["config"]["depth"] == offered[0]


class TestSigning:
    def test_a_signature_is_for_the_totals_that_were_read(self, match, phone):
        phone.play(POINTS)
        phone.send(tap("sign", seat=0, totals="3,-1,-1,-1"))
        stale = phone.send(tap("sign", seat=1, totals="0,0,0,0"))
        match.refresh_from_db()
        assert signed_seats(match) == {0}
        assert "totals have changed" in stale["refusal"]

        before = derived_rows()
        maintenance.rebuild(lambda done, total: None)
        assert derived_rows() == before

        record(match, POINTS)
        assert signed_seats(match) == set()

    def test_not_while_a_hand_is_open(self, phone):
        phone.play(DEAL)

        assert "not final" in phone.send(tap("sign", seat=0, totals="0,0,0,0"))["refusal"]

    def test_it_does_not_confirm_the_match(self, match, phone):
        phone.play(POINTS)
        phone.send(*(tap("sign", seat=seat, totals="3,-1,-1,-1") for seat in range(4)))
        assert "Everyone has signed" in phone.state["sheet"]
        assert not phone.state["locked"]

        commands.confirm_match(system(), match.stream)

        assert phone.look()["locked"] == "The match is confirmed."
