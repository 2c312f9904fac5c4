"""An official may pause or void a running hand and nothing else, and their pages say so."""

import re

import pytest

from clubs.access.permissions import actor_of
from clubs.accounts import invitations
from frame.refusals import Refused
from gameplay import events
from gameplay.links.commands import table_paths
from gameplay.matches.queries import hands_of
from gameplay.review.accuracy import accuracy_of
from gameplay.rules.fair_deals import commitment_to
from ledger import store
from ledger.progress import quietly
from ledger.verification import verify
from tests.factories import system
from tests.gameplay.online.tables import (
    deal,
    moves_of,
    open_table,
    play_hand,
    play_until,
    seat_players,
    state_of,
)
from tests.gameplay.review.scenes import coached
from tests.web import api, submit, text_of, url

POINTS = {"deltas": [2, -1, -1], "reason": "agreed"}
PENALTY = {"type": "penalty", "seat": 0, "foul": "false_win"}


@pytest.fixture
def match(club, table_clock):
    return open_table(club, hands=3)


@pytest.fixture
def players(match, table_clock):
    """Between the first hand and the second."""
    players = seat_players(match)
    play_hand(players, table_clock)
    return players


@pytest.fixture
def ended(match, players):
    return hands_of(match).get().id


@pytest.fixture
def running(match, players, ended, table_clock):
    deal(players, table_clock)
    return state_of(match).hand


def post(client, match, path, body=None):
    answer = api(client, "POST", f"matches/{match.stream}/{path}/", body or {})
    return answer.json().get("code", answer.status_code)


def offers(page):
    """The last part of each address of the match that the page links or sends to."""
    found = re.findall(r'(?:href|action)="/matches/[^"]*?/([a-z-]+)/"', page.text)
    return set(found) - {"watch", "online", "replay", "history", "record"}


def test_during_a_hand_all_else_is_refused_in_the_same_words(match, ended, running, referee):
    before = store.end_of(match.stream), state_of(match)
    appeal = {"hand": str(ended), "seat": 0, "text": "unfair"}

    codes = [
        post(referee, match, "moves", {"event": PENALTY}),
        post(referee, match, "moves", {"event": {"type": "result", "deltas": [2, -1, -1]}}),
        post(referee, match, "undo"),
        post(referee, match, "confirm"),
        post(referee, match, "appeals", appeal),
        post(referee, match, f"hands/{running}/correct", POINTS),
        post(referee, match, f"hands/{ended}/correct", POINTS),
        post(referee, match, f"hands/{ended}/void", POINTS),
    ]

    assert set(codes) == {"online_hand"}
    assert (store.end_of(match.stream), state_of(match)) == before


def test_a_command_that_knows_nothing_of_online_tables_is_refused_too(match, running):
    for fact in (events.MatchCancelled(), events.SeatsChanged([]), events.MatchConfirmed()):
        with pytest.raises(Refused) as refusal:
            store.execute(system(), match.stream, "", lambda at, f=fact: at.append(match.stream, f))

        assert refusal.value.code == "online_hand"


def test_a_void_hand_is_shown_and_never_played_on(match, players, running, referee, table_clock):
    view, cards = players[0].view(), moves_of(match)[0]["hands"]
    assert "Hand 2" not in text_of(referee.get(url("history", match.stream)))
    assert "can never be played on" in text_of(referee.get(url("void", match.stream, running)))

    submit(referee, url("void", match.stream, running), reason="a power cut")

    assert commitment_to(players[0].view()["revealed"]["secret"]) == view["deal"]["commitment"]
    assert "Hand 2. Voided" in text_of(referee.get(url("history", match.stream)))
    assert post(referee, match, "undo", {"hand": str(running)}) == "not_found"
    deal(players, table_clock)
    assert moves_of(match)[0]["hands"] != cards
    assert verify(quietly).findings == []


def test_an_ended_hand_is_ruled_on_but_never_taken_up_again(match, ended, referee):
    again = {"dealer": 0, "keep_cards": True, "reason": "once more"}
    swap = {"one": str(match.people[0]), "other": str(match.people[1]), "reason": "swapped"}

    assert post(referee, match, "undo") == "online_match"
    assert post(referee, match, "moves", {"event": {"type": "deal", "dealer": 0, "carry": {}}}) == (
        "online_match"
    )
    assert post(referee, match, f"hands/{ended}/again", again) == "permission_denied"
    assert post(referee, match, "seats", swap) == "permission_denied"
    assert post(referee, match, f"hands/{ended}/correct", POINTS) == 200
    assert "take-back" in offers(referee.get(url("hand", match.stream, ended)))
    assert post(referee, match, "undo") == 200
    assert post(referee, match, "undo") == "online_match"


def test_an_official_who_plays_cannot_void_their_own_hand(club, match, running, owner):
    link = invitations.invite_member(actor_of(club.owner), club.id, match.people[0])
    invitations.accept(link, club.owner)

    assert post(owner, match, f"hands/{running}/void", POINTS) == "own_table"
    for page in (url("hand", match.stream, running), url("table_control", match.stream)):
        assert "void" not in offers(owner.get(page))


def test_the_pages_offer_only_what_can_be_done(match, players, ended, referee, table_clock):
    def offered(*page):
        return offers(referee.get(url(*page)))

    assert offered("match", match.stream) == {"confirm"}
    assert offered("hand", match.stream, ended) == {"correct", "penalise", "void", "appeal"}

    deal(players, table_clock)

    assert offered("match", match.stream) == offered("hand", match.stream, ended) == set()
    assert offered("hand", match.stream, state_of(match).hand) == {"void"}
    assert "can only pause the table" in text_of(referee.get(url("correct", match.stream, ended)))
    assert "opens once it has ended" in text_of(referee.get(url("replay", match.stream, 2)))


def test_a_tables_code_and_the_pad_only_show_the_result(match, running, referee, stranger):
    path = table_paths(store.SYSTEM, [match])[match.stream]

    for client, address in ((stranger, path), (referee, url("pad", match.stream))):
        assert "nobody has to keep its score" in text_of(client.get(address))
        assert client.get(f"{address}taps/").status_code == 403
    assert "gives nobody a seat" in text_of(referee.get(url("table_code", match.stream)))


def test_a_bots_moves_show_in_the_replay_and_count_for_no_accuracy(club, owner, table_clock):
    match = open_table(club, seats=2, hands=1)
    players = seat_players(match)
    deal(players, table_clock)
    players[0].send("away", away=True)
    play_until(players[1:], table_clock, lambda state: state.is_over, -1)
    address = url("replay", match.stream, 1)
    by_bot = next(n for n, move in enumerate(moves_of(match), 1) if move.get("bot"))

    coached(owner, address)

    away, present = (
        accuracy_of(match.rules.game, [match.stream], {match.stream: seat}) for seat in (0, 1)
    )
    assert (away, present.hands) == (None, 1)
    assert "(by a bot)" in text_of(owner.get(url("replay", match.stream, 1, by_bot)))
