from tournaments.draws.quality import Quality, assess
from tournaments.draws.request import Player, Round

PLAYERS = [Player("d", "合江"), Player("c", "合江"), Player("b"), Player("a")]


def test_every_meeting_counts_and_each_pair_is_listed_once():
    rounds = [Round([["c", "d"], ["a", "b"]], []), *[Round([["c", "d"]], ["a", "b"])] * 2]
    assert assess(PLAYERS, [], rounds) == Quality(2, [("d", "c")], 3, [("d", "c")], 3)


def test_earlier_tables_count_for_seats_but_their_own_repeats_do_not():
    played = [["a", "b"], ["a", "b"], ["c", "d"], ["c", "d"], ["gone", "a"]]
    quality = assess(PLAYERS, played, [Round([["b", "a"]], ["c", "d"])])
    assert quality == Quality(1, [("b", "a")], 0, [], 2)


def test_nothing_drawn_has_no_faults():
    assert assess(PLAYERS, [], []) == Quality(0, [], 0, [], 0)
