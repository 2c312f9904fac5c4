"""The shuffle, as the manual gives it, and a seat's part in it."""

import re
from collections import Counter
from hashlib import sha256

import pytest

from gameplay import events
from gameplay.matches.deals import unproven_deals
from gameplay.rules.fair_deals import FairShuffle, commitment_to
from gameplay.rules.registry import PLAYABLE, rules_for
from ledger import store
from tests.gameplay.online.tables import (
    deal,
    moves_of,
    open_table,
    play_hand,
    seat_players,
    state_of,
)
from tests.services import ROOT

MANUAL = (ROOT / "docs/fair-deals.md").read_text("utf-8")
VECTOR = dict(re.findall(r"^(secret|commitment|shuffled pack) +(\S+)$", MANUAL, re.MULTILINE))
PACKS = [
    (cards.split() if " " in cards else list(cards)) * (4 if again else 1)
    for cards, again in re.findall(r"\| `([^`]{20,})`, (four times)?", MANUAL)
]
CONTRIBUTIONS = ["c0ffee", "", "42"]


def as_in_the_manual(*given):
    names = {}
    exec(re.search("```python(.*?)```", MANUAL, re.DOTALL)[1], names)
    return names["shuffled"](*given)


def test_the_manuals_vector_and_its_program_give_the_engines_deal():
    game, options, seats = rules_for("daer", {}, 3)
    secret, pack = VECTOR["secret"], VECTOR["shuffled pack"]

    dealt = game.shuffle(options, seats, 0, FairShuffle(secret, CONTRIBUTIONS))

    assert commitment_to(secret) == VECTOR["commitment"]
    assert "".join(as_in_the_manual(list(game.kinds) * 4, secret, CONTRIBUTIONS)) == pack
    assert [*map(sorted, dealt["hands"])] == [*map(sorted, (pack[19:40], pack[40:60], pack[60:]))]
    assert (sorted(dealt["stock"]), dealt["shown"]) == (sorted(pack[:19]), pack[39])


@pytest.mark.parametrize("game", PLAYABLE.values(), ids=PLAYABLE)
def test_each_seat_is_dealt_the_places_that_it_was_promised(game):
    for seats in game.seats:
        options = rules_for(game.id, {}, seats).options
        for dealer in range(seats):
            plan = game.dealing(options, seats, dealer)
            pack = as_in_the_manual(plan.pack, "00", [""] * seats, 1)

            dealt = game.shuffle(options, seats, dealer, FairShuffle("00", [""] * seats, 1))

            held = [sorted(game.split(hand or "")) for hand in dealt["hands"]]
            assert held == [sorted(pack[place] for place in own) for own in plan.places]
            assert list(plan.pack) in [[card for card in p if card in plan.pack] for p in PACKS]


def test_every_order_is_as_likely():
    orders = Counter(tuple(FairShuffle(f"{n}", []).shuffled("abcd")) for n in range(12_000))

    assert len(orders) == 24
    assert 420 < min(orders.values()) <= max(orders.values()) < 580


def test_a_seat_can_check_its_deal_from_what_it_was_told(club, table_clock):
    match = open_table(club, bots=["", "", "simple"])
    player, silent = seat_players(match)
    promised = player.view()["deal"]
    player.ready("c0ffee")
    player.ready("0ddba11")
    silent.ready("")
    table_clock.next_due()
    playing = player.view()
    assert state_of(match).secret not in str(playing)

    play_hand([player, silent], table_clock)

    revealed = player.view()["revealed"]
    pack = list(match.rules.game.kinds) * 4
    order = as_in_the_manual(pack, revealed["secret"], revealed["contributions"])
    assert revealed["contributions"] == ["c0ffee", "", ""]
    assert sha256(revealed["secret"].encode()).hexdigest() == promised["commitment"]
    held = playing["position"]["events"][0]["hands"][0]
    assert sorted(order[place] for place in promised["places"]) == sorted(held)
    assert player.view()["deal"]["commitment"] != promised["commitment"]


def test_a_contribution_counts_only_for_the_commitment_that_it_names(club, table_clock):
    match = open_table(club)
    players = seat_players(match)
    commitment = players[0].view()["deal"]["commitment"]

    early = players[0].send("ready", commitment="0" * 64, contribution="aa")
    no_hex = players[0].send("ready", commitment=commitment, contribution="a:b")
    deal(players, table_clock)
    dealt = moves_of(match)[0]
    late = players[0].send("ready", commitment=commitment, contribution="bb")

    assert [each.status_code for each in (early, no_hex, late)] == [409, 400, 409]
    assert (state_of(match).seats[0].contribution, moves_of(match)[0]) == ("c00", dealt)


def test_verifying_finds_a_secret_used_twice_and_play_after_it_was_published(club, table_clock):
    match = open_table(club)
    play_hand(seat_players(match), table_clock)
    stream = store.read_at_once(match.stream)
    first = {type(each.fact): each for each in reversed(stream)}

    def findings(forged):
        return [cause.say() for _, cause in unproven_deals(forged)]

    assert findings(stream) == []
    assert findings([*stream[:-1], first[events.DealCommitted]]) == [
        "a secret that had been published was used again."
    ]
    assert findings([*stream, first[events.MoveMade]]) == [
        "a hand was played on after its secret was published."
    ]
