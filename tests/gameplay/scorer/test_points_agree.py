"""Bots' hands, tapped in by their moves or by their winning hands, score as `paiju replay` does."""

from itertools import cycle

import pytest

from gameplay.matches import queries
from gameplay.matches.corrections import correct_points
from gameplay.rules.record import read_record, write_record
from gameplay.rules.simulation import as_observed, simulate_hands
from tests.factories import MatchFactory, record, system
from tests.gameplay.rules.daer.scripts import WAITING
from tests.gameplay.rules.winning_hands import at_the_end
from tests.gameplay.scorer.phones import Phone, link_of, tap, winning_hand
from tests.web import url

WITH_A_WINNING_HAND = [
    ("daer", 4, {}),
    ("daer", 3, {"scoring": "mingtang", "discarder_pays": True}),
    ("changpai", 4, {}),
    ("changpai", 4, {"dang": "offered", "discarder_pays": True}),
    ("tiengow", 4, {}),
    ("tiengow", 3, {}),
    ("gupai", 4, {}),
    ("gupai", 4, {"style": "changde"}),
    ("jielong", 3, {}),
]
BY_MOVES_ONLY = [("paigow", 3, {}), ("paigow", 5, {"tiles": 2, "bank_hands": 1}), ("dice", 3, {})]


def replayed(rules, hands):
    """As `paiju replay` reads them from a file."""
    events = [event for hand in hands for event in hand]
    return read_record("".join(write_record(rules, [""] * rules.seats, events)).encode()).replay


def bots_hands(rules, count):
    """A run of hands that score, and in which one dealer's run matters if the game has one."""
    for seed in range(200):
        hands = list(simulate_hands(rules, count, str(seed)))
        played = replayed(rules, hands).hands
        has_run = rules.game.id != "tiengow" or played[2].opening()["carry"] == {"run": 2}
        if has_run and all(any(hand.verdict().deltas) for hand in played[:2]):
            return hands, played
    raise AssertionError("No seed gives such hands.")


def enter(club, client, game, seats, options, ways, count):
    match = MatchFactory(club=club, game=game, seats=seats, options=options)
    phone, rules = Phone(client, link_of(match)), match.rules
    hands, played = bots_hands(rules, count)

    for moves, hand, way in zip(hands, played, cycle(ways)):
        seen = as_observed(rules, moves)
        taps = [] if way == "winning hand" else [*map(tap, seen if way == "moves" else seen[:2])]
        if way != "moves":
            taps.append(winning_hand(at_the_end(rules, hand)))
        for start in range(0, len(taps), 50):
            assert phone.send(*taps[start : start + 50])["refusal"] == ""

    expected = [list(hand.verdict().deltas) for hand in played]
    assert [hand.deltas for hand in queries.hands_of(match)] == expected
    client.force_login(club.owner)
    again = read_record(client.get(url("download", match.stream)).content).replay.hands
    assert [hand.verdict().outcome for hand in again] == [hand.verdict().outcome for hand in played]
    assert [list(hand.verdict().deltas) for hand in again] == expected


@pytest.mark.parametrize(("game", "seats", "options"), WITH_A_WINNING_HAND)
def test_by_winning_hands(club, stranger, game, seats, options):
    enter(club, stranger, game, seats, options, ["winning hand"], 6)


@pytest.mark.parametrize(("game", "seats", "options"), WITH_A_WINNING_HAND + BY_MOVES_ONLY)
def test_by_moves(club, stranger, game, seats, options):
    enter(club, stranger, game, seats, options, ["moves"], 3 if game == "tiengow" else 2)


@pytest.mark.parametrize(
    "ways", [["winning hand", "moves", "begun by moves"], ["moves", "winning hand", "moves"]]
)
def test_the_dealers_run_passes_from_one_way_to_another(club, stranger, ways):
    enter(club, stranger, "tiengow", 4, {}, ways, 3)


def phone_at(club, client, game, seats=4, **options):
    match = MatchFactory(club=club, game=game, seats=seats, options=options)
    return match, Phone(client, link_of(match))


def points_of(match):
    return [hand.deltas for hand in queries.hands_of(match)]


class TestTheDealersRun:
    WON = {"dealer": 0, "winner": 0, "last": "66", "stacks": [5, 1, 1, 1]}
    TWICE, THRICE = [18, -6, -6, -6], [27, -9, -9, -9]

    def test_it_is_the_dealers_alone(self, club, stranger):
        match, phone = phone_at(club, stranger, "tiengow")
        other = {"dealer": 1, "winner": 1, "last": "66", "stacks": [1, 5, 1, 1]}

        phone.send(winning_hand(self.WON), winning_hand(self.WON))
        assert phone.state["due"] == ["deal", 0]
        phone.send(winning_hand(other))

        assert points_of(match) == [self.TWICE, self.THRICE, [-6, 18, -6, -6]]

    def test_a_penalised_hand_does_not_advance_it(self, club, stranger):
        match, phone = phone_at(club, stranger, "tiengow")
        phone.send(winning_hand(self.WON), winning_hand(self.WON))
        record(match, {"type": "penalty", "seat": 2, "foul": "other"})

        phone.look()
        phone.send(winning_hand(self.WON))

        assert points_of(match)[2] == self.THRICE

    def test_it_goes_by_a_corrected_winner(self, club, stranger):
        match, phone = phone_at(club, stranger, "tiengow")
        phone.send(winning_hand(self.WON | {"winner": 1, "stacks": [1, 5, 1, 1]}))
        hand, won = queries.hands_of(match).get().id, {"deltas": self.TWICE, "winner": 0}
        correct_points(system(), match.stream, hand, won, "the wrong name")

        phone.look()
        phone.send(winning_hand(self.WON))

        assert points_of(match) == [self.TWICE, self.THRICE]

    def test_one_that_is_typed_after_points_goes_on(self, club, stranger):
        match, phone = phone_at(club, stranger, "tiengow")
        phone.play({"type": "result", "deltas": self.TWICE})

        phone.send(winning_hand(self.WON | {"run": 1}), winning_hand(self.WON))

        assert points_of(match)[1:] == [self.THRICE, [36, -12, -12, -12]]


class TestWhatTheFormAsks:
    SMALL_HAND = {"dealer": 0, "winner": 3, "hand": "11 66 11 66 44 24"}

    @pytest.mark.parametrize(
        ("game", "seats", "options", "asked", "unasked"),
        [
            ("changpai", 4, {}, [], ["dang", "discarder"]),
            ("changpai", 4, {"dang": "forced", "discarder_pays": True}, ["dang", "discarder"], []),
            ("tiengow", 3, {}, ["last"], ["supreme", "caught"]),
            ("gupai", 4, {"style": "changde"}, ["winner"], ["last", "supreme"]),
        ],
    )
    def test_only_what_the_options_need(self, club, stranger, game, seats, options, asked, unasked):
        match, _ = phone_at(club, stranger, game, seats, **options)

        *_, (_, _, form) = stranger.get(link_of(match)).context["forms"]

        assert set(asked) <= set(form.fields)
        assert not set(unasked) & set(form.fields)

    def test_a_marker_that_is_off_doubles_nothing(self, club, stranger):
        match, phone = phone_at(club, stranger, "changpai")

        phone.send(winning_hand(self.SMALL_HAND), winning_hand(self.SMALL_HAND | {"dang": 3}))

        assert points_of(match) == [[-1, -1, -1, 3]] * 2

    def test_a_marker_in_use_is_needed_unless_the_moves_tell_of_it(self, club, stranger):
        match, phone = phone_at(club, stranger, "changpai", dang="offered")
        assert "Holds the dang marker" in phone.send(winning_hand(self.SMALL_HAND))["refusal"]

        phone.play({"type": "deal", "dealer": 0}, {"type": "dang", "seat": 1})
        assert phone.state["known"] == {"dealer": "0", "dang": "1"}
        phone.send(winning_hand(self.SMALL_HAND))

        assert points_of(match) == [[-1, -2, -1, 4]]

    def test_a_forfeit_outlasts_a_new_cut(self, club, stranger):
        match, phone = phone_at(club, stranger, "changpai", foul="forfeit_win")
        record(match, {"type": "deal", "dealer": 0})
        record(match, {"type": "penalty", "seat": 3, "foul": "false_win"})

        phone.look()
        phone.send(tap("deal", dealer=0, carry="on"), winning_hand(self.SMALL_HAND))

        assert points_of(match) == [[0, 0, 0, 0]] * 2

    def test_a_blank_arrival_is_not_guessed(self, match, stranger):
        shown = {"dealer": 0, "winner": 1, "hand": WAITING, "card": "十"}

        answer = Phone(stranger, link_of(match)).send(winning_hand(shown))

        assert "How the winning card came" in answer["refusal"]
        assert points_of(match) == []


def test_gupais_style_is_asked_in_the_open_and_shown_on_the_pad(club, owner):
    for address in (
        url("new_table", club.id, "gupai"),
        url("new_tournament", club.id) + "?game=gupai",
    ):
        form = owner.get(address).content.decode().split("<main")[1].split("</nav>", 1)[1]
        assert form.index('name="option_style"') < form.index("<details")
        assert form.count('name="option_style"') == 1

    match = MatchFactory(club=club, game="gupai", options={"style": "changde"})

    assert 'id="style">Changde' in owner.get(url("pad", match.stream)).content.decode()
