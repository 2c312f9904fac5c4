"""A link gives one device one person's seat, and nothing more."""

import logging
from uuid import UUID

import pytest
from django.test import Client

from clubs.administration.commands import set_closed
from clubs.hooks import EXPORTERS
from clubs.members.commands import add_people
from clubs.members.merging import merge
from clubs.privacy.erasing import erase
from gameplay.online import rulings, seat_links
from gameplay.online.models import SeatLink
from ledger import store
from ledger.feed.watcher import players_watcher
from paiju.config import logs
from tests.factories import system
from tests.feeds import listening, wait_for_the_watcher
from tests.gameplay.online.tables import (
    Player,
    deal,
    links_to,
    moves_of,
    open_table,
    play_until,
    seat_players,
    state_of,
)
from tests.services import wait_for
from tests.web import api, submit, text_of, url


@pytest.fixture
def match(club, table_clock):
    return open_table(club)


@pytest.fixture
def players(match, table_clock):
    """In a hand, in which one of them has to discard."""
    players = seat_players(match)
    play_until(players, table_clock, lambda state: any(seat.is_asked for seat in state.seats))
    return players


def on_turn(players):
    return next(player for player in players if player.view()["decision"])


def status_at_table(player):
    return player.ask("GET", f"matches/{player.match.stream}/seat/").status_code


def opening(player, token):
    return player.ask("POST", f"seat-links/{token}/")


def replace_link(match, seat):
    made = []

    def decide(ledger):
        person = match.people[seat]
        made.append(rulings.replace_link(ledger, match.club, match.stream, person, "lost"))

    store.execute(system(), match.stream, "replace", decide)
    return made[0]


def test_a_link_works_once_and_only_its_button_uses_it(match, client_of):
    link, first, second = links_to(match)[0], client_of(), client_of()
    assert second.get(link.path).status_code == first.get(link.path).status_code == 200

    submit(first, link.path)

    assert first.get(url("seat", match.stream)).status_code == 200
    assert "This link no longer works" in text_of(submit(second, link.path))
    assert second.get(url("seat", match.stream)).status_code == 403
    assert opening(Player(match), link.token).status_code == 403
    assert first.get(link.path).status_code == 302


def test_a_device_cannot_hold_two_seats_of_one_event(match):
    first, second, _ = links_to(match)
    player = Player(match, first.token)

    assert opening(player, second.token).json()["code"] == "device_has_seat"
    assert (player.view()["seat"], Player(match, second.token).view()["seat"]) == (0, 1)


def test_a_seat_cannot_act_for_another_or_at_another_table(club, match, players):
    view, before = on_turn(players).view(), state_of(match)
    choice = {"decision": view["decision"], "move": view["choices"][0]}
    neighbour = players[view["seat"] - 1]
    elsewhere = seat_players(open_table(club))[view["seat"]]
    elsewhere.match = match

    assert neighbour.send("choice", **choice, seat=view["seat"]).status_code == 409
    assert elsewhere.send("choice", **choice).status_code == status_at_table(elsewhere) == 403
    assert state_of(match) == before


def test_no_account_or_table_token_is_a_seat(match, players, owner):
    path = f"matches/{match.stream}/seat/"
    digest = links_to(match)[0].device

    assert owner.get(f"/{path}").status_code == api(owner, "GET", path).status_code == 403
    for key in (digest, links_to(match)[0].token):
        assert api(owner, "GET", path, authorization=f"Device {key}").status_code == 403


def test_a_repeated_or_late_choice_does_nothing(match, players):
    player = on_turn(players)
    view, path = player.view(), f"matches/{match.stream}/seat/choice/"
    first, other = ({"decision": view["decision"], "move": move} for move in view["choices"][:2])
    assert player.ask("POST", path, first, idempotency_key="once").status_code == 200
    after = state_of(match), store.end_of(match.stream)

    again = player.ask("POST", path, first, idempotency_key="once")
    late = [player.ask("POST", path, choice).json()["code"] for choice in (first, other)]

    assert (again.status_code, late) == (200, ["too_late"] * 2)
    assert (state_of(match), store.end_of(match.stream)) == after


def test_one_seats_idempotency_key_tells_nothing_to_another(match, players):
    path, body = f"matches/{match.stream}/seat/greeting/", {"greeting": "hello"}

    answers = [each.ask("POST", path, body, idempotency_key="the same") for each in players]

    assert [each.status_code for each in answers] == [200] * 3
    assert len(players[0].view()["greetings"]) == 3


@pytest.mark.parametrize("header", [None, "", "Basic eDp4", "Device "])
def test_the_cookie_needs_its_csrf_token(match, players, header):
    browser = Client(enforce_csrf_checks=True, headers={"accept-language": "en"})
    browser.cookies["paiju_device"] = players[0].key
    browser.get(url("seat", match.stream))
    path, token = f"matches/{match.stream}/seat/away/", browser.cookies["csrftoken"].value
    more = {} if header is None else {"authorization": header}

    assert api(browser, "POST", path, {"away": True}, **more).status_code == 403
    assert browser.post(url("add_device", match.stream), {"key": "k"}).status_code == 403
    assert browser.post(links_to(match)[0].path, {"key": "k"}).status_code == 403
    assert not state_of(match).seats[0].away
    assert api(browser, "POST", path, {"away": True}, x_csrftoken=token, **more).status_code == 200


def test_a_link_that_was_given_out_does_not_open_beside_a_seated_player(match, players):
    second = SeatLink.objects.create(
        club=match.club, valid_for=match.stream, person=match.people[0]
    )

    assert opening(Player(match), second.token).status_code == 403


def test_a_new_link_voids_the_hand_and_ends_every_device(match, players, table_clock):
    second = Player(match, players[0].send("devices").json()["token"])
    unused = second.send("devices").json()["token"]
    hand, shown = state_of(match).hand, moves_of(match)[0]["hands"]

    successor = Player(match, replace_link(match, 0).token)

    assert [status_at_table(players[0]), status_at_table(second)] == [403, 403]
    assert opening(Player(match), unused).status_code == 403
    assert successor.view()["revealed"]["hand"] == str(hand)
    deal([successor, *players[1:]], table_clock)
    assert moves_of(match)[0]["hands"] != shown


def test_a_replaced_link_loses_its_stream(committing_db, match, players):
    with listening(players[0].browser(), url("seat", match.stream)) as heard:
        # A look that is under way as the link goes would still send one view, of the void table.
        wait_for(lambda: all(feed.seen for feed in players_watcher._feeds.values()), "a first look")
        players[1].send("greeting", greeting="hello")
        assert heard.next() == "view"

        replace_link(match, 0)

        assert (heard.first, heard.next(), heard.next()) == ("view", "denied", None)
    wait_for_the_watcher()


def test_erasing_a_player_ends_their_devices_and_makes_no_link_to_their_cards(club, match, players):
    person = match.people[0]
    unused = players[0].send("devices").json()["token"]
    (exported,) = EXPORTERS["devices"](club.id, [person])
    assert exported.keys() == {"for", "link_made", "last_seen", "replaced"}

    erase(system(), club.id, person)

    assert [status_at_table(player) for player in players] == [403, 200, 200]
    for token in (unused, links_to(match)[0].token):
        assert opening(Player(match), token).status_code == 403


def test_a_merged_player_keeps_their_seat_until_the_kept_one_is_erased(club, match, players):
    (kept,) = add_people(system(), club.id, [{"name": "刘洋"}], False)["people"]
    kept = UUID(kept)

    merge(system(), club.id, kept, match.people[0])
    assert players[0].view()["seat"] == 0

    erase(system(), club.id, kept)
    assert status_at_table(players[0]) == 403


def test_closing_a_club_pauses_its_tables_until_it_is_open_again(
    club, match, players, owner, table_clock
):
    moves, unused = moves_of(match), players[0].send("devices").json()["token"]

    set_closed(system(), club.id, True)
    table_clock.wait(3600)

    assert (status_at_table(players[0]), players[0].ask("GET", "seats/").json()) == (403, [])
    assert opening(Player(match), unused).status_code == 403
    set_closed(system(), club.id, False)
    submit(owner, url("pause_table", match.stream), paused="")
    assert moves_of(match) == moves
    assert on_turn(players).choose()


@pytest.mark.parametrize("formatter", [logs.PlainFormatter(), logs.JSONFormatter()])
def test_no_token_or_key_is_logged_even_by_a_crash(match, caplog, monkeypatch, formatter):
    def fail(*given):
        raise ValueError

    link, player = links_to(match)[0], Player(match)
    browser = player.browser()
    player.client.raise_request_exception = browser.raise_request_exception = False
    caplog.set_level(logging.INFO, "paiju.requests")
    assert opening(player, link.token).status_code == 200
    monkeypatch.setattr(seat_links, "link_to_open", fail)

    assert opening(player, link.token).status_code == browser.get(link.path).status_code == 500

    logged = "\n".join(map(formatter.format, caplog.records))
    assert "ValueError" in logged
    assert link.token not in logged
    assert player.key not in logged
