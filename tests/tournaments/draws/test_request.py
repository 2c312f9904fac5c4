import msgspec
import pytest

from frame.refusals import Refused
from tournaments.draws.parsing import read_request
from tournaments.draws.request import Player, Request


def test_a_stored_request_reads_back():
    request = Request("swiss", 3, "种子", [Player("a", "合江", 2), Player("b")], 1, [["a"]], ["c"])
    assert read_request(msgspec.json.decode(msgspec.json.encode(request))) == request


def test_players_may_be_bare_ids_and_the_rest_has_defaults():
    request = read_request({"players": [1, "b", {"id": 3, "club": "", "name": "丙"}], "seed": None})
    assert request == Request("schedule", 4, "0", [Player("1"), Player("b"), Player("3")])


def test_the_largest_fields_are_taken():
    assert len(read_request({"players": list(range(4096)), "rounds": 100}).players) == 4096


@pytest.mark.parametrize(
    ("change", "told"),
    [
        ({"method": "lots"}, "“method” must be “schedule” or “swiss”"),
        ({"method": []}, "“method” must be"),
        ({"players": None}, "no “players”"),
        ({"players": "abcd"}, "“players” must be a list"),
        ({"players": ["a"]}, "from 2 to 5000 players, not 1"),
        ({"players": list(range(5001))}, "not 5001"),
        ({"players": ["1", 1]}, "names the player “1” twice"),
        ({"players": ["a", {"name": "b"}]}, "“players[1].id” must be text"),
        ({"players": ["a", 1.5]}, "“players[1]” must be text"),
        ({"players": ["a", {"id": "b", "fixed_table": 0}]}, "“fixed_table” must be from 1"),
        ({"players": [{"id": n, "fixed_table": 2} for n in range(5)]}, "5 players are fixed"),
        ({"table_size": 9}, "“table_size” must be from 2 to 8"),
        ({"table_size": True}, "must be a whole number, not true"),
        ({"rounds": 0}, "“rounds” must be from 1 to 100"),
        ({"played": ["a"]}, "“played[0]” must be a list"),
        ({"played": [["a", "a"]]}, "“played[0]” names the player “a” twice"),
        ({"played": [list(range(9))]}, "more than 8 players"),
        ({"apart": "no"}, "must be true or false"),
        ({"players": list(range(5000)), "rounds": 100, "table_size": 8}, "too large"),
    ],
)
def test_a_refusal_says_what_is_wrong(change, told):
    with pytest.raises(Refused) as refusal:
        read_request({"players": ["a", "b", "c", "d"]} | change)
    assert told in str(refusal.value)
