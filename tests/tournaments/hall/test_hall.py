"""The control page, the clock, find my seat, and the hall check."""

import re
import socket
from types import SimpleNamespace

import pytest
from django.utils import timezone

from tests.factories import TournamentFactory, draw, record, state, system
from tests.tournaments.days import match_of, play, press
from tests.web import api, text_of, url
from tournaments.entries import commands
from tournaments.hall import network, views
from tournaments.setup.commands import finish_tournament

POINTS = {"type": "result", "deltas": [3, -1, -1, -1]}
# Addresses set aside for documentation. They are only ever written on requests made in-process.
LAPTOP, MOVED, PHONE = "192.0.2.10", "192.0.2.11", "192.0.2.77"


def plug_in(monkeypatch, adapters, down=()):
    adapters = {"lo": ["127.0.0.1"], **adapters}
    own = {
        name: [SimpleNamespace(family=socket.AF_INET, address=each) for each in addresses]
        for name, addresses in adapters.items()
    }
    states = {name: SimpleNamespace(isup=name not in down) for name in adapters}
    monkeypatch.setattr(network.psutil, "net_if_addrs", lambda: own)
    monkeypatch.setattr(network.psutil, "net_if_stats", lambda: states)


def test_the_control_page_shows_who_is_out_and_confirms_those_that_are_done(club, referee):
    tournament = TournamentFactory(club=club, players=12, hands=2)
    done, halfway, _ = draw(tournament)
    record(done, POINTS, POINTS)
    record(halfway, POINTS)
    assert "Tables still out: 3" in text_of(referee.get(url("control", tournament.stream)))

    page = press(referee, "control", tournament, "confirm")

    assert [board.number for board in page.context["out"][0][1]] == [2, 3]


def test_the_clock_stops_everywhere_once_every_table_has_played_out(club, owner, stranger):
    tournament = TournamentFactory(club=club, hands=1, public=True)
    first, last = draw(tournament)
    press(owner, "control", tournament, "start", number=1, minutes=50)
    base = f"tournaments/{tournament.stream}/"

    def counting():
        paths = ("control/", "seat/", "day/1/", "projector/", "projector/?only=clock")
        pages = [owner.get(f"/{base}{path}", follow=True).text for path in paths]
        clock = api(stranger, "GET", f"{base}rounds/1/clock/").json()
        tables = api(stranger, "GET", f"{base}rounds/").json()[0]["tables"]
        left = [clock["seconds_left"], *(table["seconds_left"] for table in tables)]
        return {clock["running"], *map(bool, left), *("data-running" in page for page in pages)}

    record(first, POINTS)
    assert counting() == {True}
    record(last, POINTS)

    assert counting() == {False}
    assert "The round is over" in text_of(stranger.get(f"/{base}projector/?only=clock"))


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("张", ["张伟", "张乐"]),
        ("张 伟", ["张伟"]),
        ("ZW", ["张伟"]),
        ("zhang wei", ["张伟"]),
        ("zy", ["张乐"]),
        ("zxm", ["曾小明"]),
        ("sd", ["单丁"]),
        ("３号", ["曾小明"]),
        ("jo", ["Jo Smith"]),
        ("qq", []),
    ],
)
def test_find_my_seat(club, stranger, query, found):
    tournament = TournamentFactory(club=club, players=0, public=True)
    names = ["张伟", "张乐", "曾小明", "单丁", "Jo Smith", "李戊"]
    commands.enter_guests(system(), tournament.stream, [(name, "") for name in names])
    draw(tournament)

    page = stranger.get(url("find_seat", tournament.stream), {"q": query})

    assert [entrant.name for entrant, *_ in page.context["found"]] == found
    for entry in (names.index(name) + 1 for name in found):
        match, seated = match_of(tournament, entry)
        assert f"Table {match.table}, seat {seated.index(entry) + 1}" in text_of(page)


def test_the_hall_check_from_closed_to_a_phone_and_a_changed_address(
    club, owner, stranger, settings, monkeypatch
):
    tournament = TournamentFactory(club=club, public=True)

    def interfaces(*addresses):
        plug_in(monkeypatch, {"Wi-Fi": addresses})

    def check():
        return text_of(owner.get(url("hall_check", tournament.stream)))

    interfaces()
    settings.LISTENS_ON = "127.0.0.1"
    assert "-m paiju serve --host 0.0.0.0" in check()
    settings.LISTENS_ON = "0.0.0.0"
    assert "on no network" in check()
    interfaces(LAPTOP)
    assert "Now make the poster" in check()

    poster = press(owner, "hall_check", tournament, "poster", address=LAPTOP)
    assert poster.context["link"] == f"http://{LAPTOP}:80{url('find_seat', tournament.stream)}"
    assert b"<svg viewBox" in poster.content
    stranger.get(url("find_seat", tournament.stream), REMOTE_ADDR=LAPTOP)
    assert ("No phone has got through" in check(), "firewall" in check()) == (True, False)

    later = timezone.now() + 2 * network.PATIENCE
    monkeypatch.setattr(timezone, "now", lambda: later)
    assert "a firewall is the likely cause" in check()
    stranger.get(url("find_seat", tournament.stream), REMOTE_ADDR=PHONE)
    assert "A phone got through" in check()

    interfaces(MOVED)
    assert f"address has changed. The poster says {LAPTOP}" in check()


def test_an_adapter_that_is_down_is_left_out_and_a_virtual_one_comes_last(monkeypatch):
    adapters = {"以太网": [MOVED], "vEthernet (WSL)": [PHONE], "WLAN": [LAPTOP]}
    plug_in(monkeypatch, adapters, down=["以太网"])

    assert network.addresses() == [LAPTOP, PHONE]


def test_the_first_poster_works_after_the_address_has_changed(club, owner, settings, monkeypatch):
    tournament, settings.LISTENS_ON = TournamentFactory(club=club, public=True), "0.0.0.0"
    address, polling = url("hall_check", tournament.stream), {"hx-request": "true"}
    plug_in(monkeypatch, {"WLAN": [LAPTOP]})
    page = owner.get(address).text
    poll = re.search(r'id="check".*? hx-get="(.*?)"', page)[1]
    assert 'name="address"' not in page
    assert "HX-Redirect" not in owner.get(poll, headers=polling)

    plug_in(monkeypatch, {"WLAN": [MOVED]})

    assert owner.get(poll, headers=polling)["HX-Redirect"] == address
    poster = press(owner, "hall_check", tournament, "poster")
    assert (poster.context["site"], "Open in browser" in poster.text) == (
        f"http://{MOVED}:80",
        True,
    )
    plug_in(monkeypatch, {"WLAN": [LAPTOP]})
    assert owner.get(url("poster", tournament.stream)).url == address


def test_on_windows_the_firewall_needs_an_administrator(club, owner, settings, monkeypatch):
    tournament, settings.LISTENS_ON = TournamentFactory(club=club, public=True), "0.0.0.0"
    plug_in(monkeypatch, {"WLAN": [LAPTOP]})
    press(owner, "hall_check", tournament, "poster")
    monkeypatch.setattr(network, "PATIENCE", -network.PATIENCE)
    monkeypatch.setattr(views, "sys", SimpleNamespace(platform="win32", executable="python.exe"))

    assert (
        "Windows asks for an administrator" in owner.get(url("hall_check", tournament.stream)).text
    )


def test_this_computers_own_addresses_leave_out_loopback():
    assert not any(address.startswith("127.") for address in network.addresses())


def test_find_my_seat_counts_the_table_s_extra_time(club, owner, stranger):
    tournament = TournamentFactory(club=club, public=True)
    draw(tournament)
    press(owner, "control", tournament, "start", number=1, minutes=50)
    press(owner, "control", tournament, "pause", number=1)
    press(owner, "control", tournament, "extra", number=1, table=2, minutes=10)
    played = state(tournament).rounds[0]

    for table, extra in zip(played.seating.tables, (0, 10), strict=True):
        query = f"?q={table.entries[0]}"
        page = stranger.get(url("find_seat", tournament.stream) + query).text
        assert re.findall(r'data-seconds="(\d+)"', page) == [str(played.clock.seconds + 60 * extra)]


@pytest.mark.parametrize("change", ["withdrawal", "late entry", "finish"])
def test_find_my_seat_drops_planned_seats_that_no_longer_hold(club, owner, change):
    tournament = TournamentFactory(club=club, stages=[{"kind": "schedule", "rounds": 2}])
    play(tournament)
    address = url("find_seat", tournament.stream) + "?q=1"
    assert "Planned" in text_of(owner.get(address))

    if change == "withdrawal":
        press(owner, "entry", tournament, "withdraw", 8)
    elif change == "late entry":
        commands.enter_guests(system(), tournament.stream, [("迟到者", "")])
    else:
        finish_tournament(system(), tournament.stream)

    assert "Planned" not in text_of(owner.get(address))
    found = api(owner, "GET", f"tournaments/{tournament.stream}/seats/?q=1").json()
    assert [place["round"] for place in found[0]["places"]] == [1]
