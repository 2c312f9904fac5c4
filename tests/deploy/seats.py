"""Online tables on a real server: where they stand when it starts, and programs at their seats."""

import json
from contextlib import closing, contextmanager
from itertools import count, islice

import pytest

from tests.deploy.servers import Deployment
from tests.factories import ClubFactory
from tests.gameplay.online.tables import Clock, links_to, open_table, play_until, seat_players
from tests.services import wait_for

# So long that no clock runs out unless a test makes it.
SECONDS = 600
SETTINGS = {
    "PAIJU_TABLE_PACE": "0",
    "PAIJU_ALLOWED_HOSTS": "testserver",
    "PAIJU_SECRET_KEY": "an invented key",
}
_PASSING = -1


def tables():
    """For `Installation.fill`. The deals are the same in every run."""

    def is_contested(state):
        kinds = [{each and each["type"] for each in seat.choices} for seat in state.seats]
        return kinds.count({"chi", None}) == 2

    def is_a_turn(state):
        return any(seat.is_asked and None not in seat.choices for seat in state.seats)

    stops = {"claim": is_contested, "turn": is_a_turn, "waiting": lambda state: True}
    club, secrets, found = ClubFactory(), (f"{number:064x}" for number in count(1)), {}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("gameplay.online.storage._new_secret", lambda: next(secrets))
        clock = Clock(patch)
        for name, is_there in stops.items():
            players = seat_players(open_table(club, hands=50, seconds=SECONDS))
            play_until(players, clock, is_there, _PASSING)
            found[name] = [(str(each.match.stream), each.key) for each in players]
    return found


def unopened_links():
    """For `Installation.fill`: two people's, at a table with a bot that thinks."""
    match = open_table(ClubFactory(), hands=2, bots=["", "", "steady"], seconds=SECONDS)
    return [link.path for link in links_to(match)[:2]]


class Seat:
    def __init__(self, server: Deployment, match, key):
        self.server, self.match, self.authorization = server, match, f"Device {key}"
        self.path = f"matches/{match}/seat/"

    def view(self):
        return self.server.call(self.path, authorization=self.authorization)

    def send(self, route, body, **headers):
        path = f"{self.path}{route}/"
        return self.server.call(path, body, authorization=self.authorization, **headers)

    def ready(self, contribution):
        commitment = self.view()["deal"]["commitment"]
        self.send("ready", {"commitment": commitment, "contribution": contribution})

    def choose(self, which=0):
        """Whether it had a decision."""
        view = self.view()
        if view["decision"]:
            self.send("choice", {"decision": view["decision"], "move": view["choices"][which]})
        return bool(view["decision"])

    @contextmanager
    def listening(self):
        """Gives a function that waits for a view which passes a test."""
        with closing(self.server.connect()) as connection:
            headers = {"Accept": "text/event-stream", "Authorization": self.authorization}
            # As a browser does. A proxy must not take up the offer.
            headers["Accept-Encoding"] = "gzip"
            connection.request("GET", f"/api/v1/{self.path}", headers=headers)
            lines = (line for line in connection.getresponse() if line.startswith(b"data: "))
            views = (json.loads(line[6:]) for line in lines)
            next(views)
            # A quiet stream repeats itself for ever.
            yield lambda is_wanted: next(filter(is_wanted, islice(views, 8)))


def events_in(view):
    return view["position"]["events"]


def play_hand_out(seats):
    def has_ended():
        while any(seat.choose(_PASSING) for seat in seats):
            pass
        return seats[0].view()["result"]

    wait_for(has_ended, "the end of the hand")
