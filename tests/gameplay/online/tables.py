"""Online tables for the tests, with players who use the API and a clock that the test moves."""

import secrets
import time
from uuid import UUID

from django.test import Client
from msgspec.structs import replace

from gameplay import events
from gameplay.club_tables.commands import table_opened
from gameplay.club_tables.suggestions import Scoring
from gameplay.models import Match
from gameplay.online import seat_links, storage, timers
from gameplay.online.models import OnlineTable
from gameplay.rules.registry import GAMES
from ledger.store import execute
from tests.factories import add_members, system
from tests.web import api


def open_table(club, game="daer", seats=3, hands=2, options=None, bots=None, seconds=60, wait=0):
    ctx, scoring = system(), Scoring(options or {}, "", hands)
    opened = table_opened(club.id, GAMES[game], scoring, add_members(club, seats), True)
    opened = replace(opened, online=events.Online(seconds, bots or [""] * seats, wait))
    stream = ctx.stream_id("table")
    execute(ctx, stream, "open", lambda ledger: ledger.append(stream, opened))
    return Match.objects.get(stream=stream)


def links_to(match):
    links = seat_links.first_links(match.club, match.tournament or match.stream, match.people)
    return [links[person] for person in match.people]


class Player:
    """A program with a key of its own."""

    def __init__(self, match, token=None):
        self.match, self.key = match, secrets.token_hex(16)
        self.client = Client(headers={"accept-language": "en"})
        if token:
            assert self.ask("POST", f"seat-links/{token}/").status_code == 200

    def ask(self, method, path, body=None, **headers):
        return api(self.client, method, path, body, authorization=f"Device {self.key}", **headers)

    def send(self, route, **body):
        return self.ask("POST", f"matches/{self.match.stream}/seat/{route}/", body)

    def view(self):
        answer = self.ask("GET", f"matches/{self.match.stream}/seat/")
        assert answer.status_code == 200, answer.content
        return answer.json()

    def ready(self, contribution=None):
        view = self.view()
        commitment = view["deal"]["commitment"]
        contribution = f"c0{view['seat']}" if contribution is None else contribution
        return self.send("ready", commitment=commitment, contribution=contribution)

    def choose(self, which=0):
        """Whether it had a decision."""
        view = self.view()
        if view["decision"]:
            answer = self.send("choice", decision=view["decision"], move=view["choices"][which])
            assert answer.status_code == 200, answer.content
        return bool(view["decision"])

    def browser(self):
        """The same device, as a page's visitor."""
        client = Client(headers={"accept-language": "en"})
        client.cookies["paiju_device"] = self.key
        return client


def seat_players(match):
    seats = zip(links_to(match), match.online["bots"], strict=True)
    return [Player(match, link.token) for link, bot in seats if not bot]


def state_of(match):
    return storage.snapshot_of(match.stream).table


def moves_of(match):
    """The last hand's, with every card."""
    return storage.snapshot_of(match.stream).match.hand().moves


class Clock:
    """It stands in for the time of day, and for the server's timers."""

    def __init__(self, monkeypatch):
        self.now = float(int(time.time()))
        for module in (storage, timers):
            monkeypatch.setattr(module, "time", self)

    def time(self):
        return self.now

    def next_due(self):
        """Go to the moment when a table is next due, and move it on."""
        match, due = (
            OnlineTable.objects.exclude(due=None).values_list("match", "due").earliest("due")
        )
        self.now = max(self.now, due)
        timers.move_on(UUID(str(match)))

    def wait(self, seconds):
        until = self.now + seconds
        while OnlineTable.objects.filter(due__lte=until).exists():
            self.next_due()
        self.now = until


def deal(players, clock):
    for player in players:
        assert player.ready().status_code == 200
    while not state_of(players[0].match).hand:
        clock.next_due()


def play_until(players, clock, is_there, which=0):
    """By default each takes its first choice, which is the highest claim."""
    while not is_there(state := state_of(players[0].match)):
        if not state.hand:
            deal(players, clock)
        elif not any(seat.is_asked for seat in state.seats) or not any(
            p.choose(which) for p in players
        ):
            clock.next_due()


def play_hand(players, clock):
    if not state_of(players[0].match).hand:
        deal(players, clock)
    hand = state_of(players[0].match).hand
    play_until(players, clock, lambda state: state.hand != hand)
