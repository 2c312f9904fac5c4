"""Nobody learns of a concealed card at an online table.

A card may be one character, so no search of an answer would prove that. Instead a hand is played
twice, with other concealed cards, another stock and another secret, and the answers must be equal.
"""

import json
from itertools import count
from uuid import UUID, uuid4

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from gameplay.links.commands import table_paths
from gameplay.matches.fold import RecordedHand
from gameplay.matches.queries import hands_of
from gameplay.online import storage, timers
from gameplay.online.commands import change_table
from gameplay.rules import observation
from gameplay.rules.fair_deals import commitment_to
from gameplay.rules.observation import NO_SEAT, HandInPlay
from gameplay.rules.record import write_record
from ledger import store
from ledger.feed.caching import clear_caches
from ledger.feed.watcher import pages_watcher, players_watcher
from tests.factories import MatchFactory, system
from tests.gameplay.online.tables import (
    deal,
    moves_of,
    play_hand,
    play_until,
    seat_players,
    state_of,
)
from tests.gameplay.online.worlds import addresses, bots_hand, differences, other_hand, received
from tests.paiju.access.scene import undone
from tests.web import api, url
from tournaments import steady_time
from tournaments.screen.commands import steer_screen

GAMES = {"daer": 3, "changpai": 4, "tiengow": 4, "gupai": 4, "jielong": 3}
EVERY_ROUTE, OF_A_SEAT = "", "/seats?/|/online/me/"
WRITES = "<match_id>|<tournament_id>/.*online/"
NEAR_THE_MATCH = "<match_id>|<token>|/(projector|screen|hands|desk|data|ledger|online|feed)\\b"
LIVE = "<match_id>/(|watch/|online/|moves/|history/)$|/(projector|desk|feed|online|ledger)/$"
HAND = UUID(int=2)
# Longer than any pause, and shorter than a decision's time.
STEP_SECONDS = 6


class Scene:
    """A public tournament's table on the big screen, with one hand ended."""

    def __init__(self, game, club, client_of, clock, monkeypatch):
        self.clock, self.monkeypatch = clock, monkeypatch
        stages = [{"kind": "swiss", "rounds": 1, "online": True}]
        match = self.match = MatchFactory(
            club=club, game=game, seats=GAMES[game], public=True, stages=stages, hands=3
        )
        self.players = seat_players(match)
        play_hand(self.players, clock)
        steer_screen(system(), match.tournament, "table", 1)
        club.owner.is_administrator = True
        club.owner.save()
        self.owner = client_of(club.owner)
        self.onlookers = {"spectator": client_of(), "owner": self.owner}
        self.browsers = [player.browser() for player in self.players]
        for client in [*self.onlookers.values(), *self.browsers]:
            client.cookies["csrftoken"] = "x" * 32
        self.ids = {
            "club_id": [club.id],
            "tournament_id": [match.tournament],
            "match_id": [match.stream],
            "hand_id": [hands_of(match).get().id, HAND],
            "person_id": match.people[:1],
            "token": [table_paths(store.SYSTEM, [match])[match.stream].split("/")[2]],
            "kind": ["csv", "zip"],
            **{"number": [1, 2], "move": [1], "seat": [0], "code": ["foul"], "game_id": [game]},
        }
        state = state_of(match)
        self.events = bots_hand(match.rules, state.dealer, state.carry)
        now = timezone.now()
        monkeypatch.setattr(timezone, "now", lambda: now)
        monkeypatch.setattr(steady_time, "now", lambda: now)
        monkeypatch.setattr(storage, "uuid4", lambda: HAND)
        # Their threads could not read a test's transaction. They send a view only when it changes.
        for watcher in (pages_watcher, players_watcher):
            for name in ("add", "remove"):
                monkeypatch.setattr(watcher, name, lambda *given: None)

    def sent_in(self, hand, seats, about):
        """By seat and request, all that is sent while the table plays these events."""
        began, sent = self.clock.now, {seat: {} for seat in seats}
        with undone(), pytest.MonkeyPatch.context() as patch:
            clear_caches()
            drawn = (commitment_to(f"{hand[0]} {number}") for number in count())
            patch.setattr(storage, "_new_secret", lambda: next(drawn))
            patch.setattr(self.match.rules.game, "shuffle", lambda *given: hand[0])
            change_table(self.match.stream, lambda table: (table.reveal(), table.commit(60)))
            commitment = commitment_to(state_of(self.match).secret)
            deal(self.players, self.clock)
            for number, event in enumerate(hand[1:], 1):
                for seat in seats:
                    sent[seat] |= {(number, *at): text for at, text in self.views(seat).items()}
                self._play(event)
            assert moves_of(self.match)[1:] == hand[1:]
            for seat in seats:
                sent[seat] |= self.views(seat) | self.pages(seat, about) | self.writes(seat)
        self.clock.now = began
        return {
            seat: {request: text.replace(commitment, "…") for request, text in own.items()}
            for seat, own in sent.items()
        }

    def leaks(self, seats, about):
        ours = self.sent_in(self.events, seats, about)
        found = {}
        for seat in seats:
            other = other_hand(self.match.rules, self.events, seat)
            found |= differences(ours[seat], self.sent_in(other, [seat], about)[seat])
        return found

    def views(self, seat):
        page = url("watch" if seat == NO_SEAT else "seat", self.match.stream)
        kinds = [(page, "text/event-stream"), (f"/api/v1{page}", "application/json")]
        return {
            (who, address, accept): received(client.get(address, headers={"accept": accept}))
            for who, client in self._clients(seat).items()
            for address, accept in kinds
        }

    def pages(self, seat, about):
        """Each page and route, and the stream of each that has one."""
        sent = {}
        for who, client in self._clients(seat).items():
            # Elsewhere a seat is a spectator.
            for address in addresses("GET", about if seat == NO_SEAT else OF_A_SEAT, **self.ids):
                answer = client.get(address)
                sent[who, address] = received(answer)
                if "Paiju-Version" in answer or address.endswith(("/feed/", "/watch/", "/seat/")):
                    stream = client.get(address, headers={"accept": "text/event-stream"})
                    sent[who, address, "stream"] = received(stream)
        return sent

    def writes(self, seat):
        """What an official or a seat could try, guessing the first world's cards."""
        rules = self.match.rules
        first_world = HandInPlay(rules, self.events).hand
        guesses = first_world.legal_moves()[:8] + [
            {"type": "reveal", "seat": holder, "cards": view.concealed}
            for holder, view in enumerate(first_world.view(range(rules.seats)).seats)
        ]
        sent = {}

        def attempt(name, send, *arguments, **more):
            with undone():
                sent[seat, name] = received(send(*arguments, **more))

        if seat != NO_SEAT:
            player = self.players[seat]
            for move in [*guesses, None]:
                decision = state_of(self.match).decision
                if move not in player.view()["choices"]:
                    attempt(str(move), player.send, "choice", decision=decision, move=move)
            return sent
        path = f"matches/{self.match.stream}"
        for event in guesses:
            attempt(str(event), api, self.owner, "POST", f"{path}/moves/", {"event": event})
        record = "".join(write_record(rules, ["甲", "乙", "丙", "丁"][: rules.seats], self.events))
        deltas = [0] * rules.seats
        body = {
            **dict.fromkeys(["seat", "dealer", "minutes"], 1),
            **dict.fromkeys(["reason", "text"], "a guess"),
            **dict(zip(("one", "other"), map(str, self.match.people), strict=False)),
            **{f"points{each}": 0 for each in range(rules.seats)},
            "foul": next(iter(rules.game.fouls)),
            "hand": str(HAND),
            "deltas": deltas,
        }
        routes = {"event": {"type": "result", "deltas": deltas}, "summary": {"dealer": 0}}
        for address in addresses("POST", WRITES, **self.ids | {"number": [2]}):
            if address.endswith("/record/"):
                attempt(address, self.owner.post, address, record, "application/jsonl", **_keyed())
            elif address.startswith("/api/"):
                data = json.dumps(body | routes)
                attempt(address, self.owner.post, address, data, "application/json", **_keyed())
            else:
                file = SimpleUploadedFile("guess.paiju.jsonl", record.encode())
                attempt(address, self.owner.post, address, body | {"key": "k", "record": file})
            self.owner.cookies.pop("messages", None)
        return sent

    def _clients(self, seat):
        return self.onlookers if seat == NO_SEAT else {f"seat {seat}": self.browsers[seat]}

    def _play(self, event):
        """At the same time in each world, whoever had to be asked."""
        before, mover = state_of(self.match), None
        for player, seat in zip(self.players, before.seats, strict=True):
            if seat.is_asked and event in seat.choices:
                mover = player
            elif seat.is_asked:
                player.choose(-1)
        self.clock.now += STEP_SECONDS
        if mover and mover.view()["decision"]:
            mover.send("choice", decision=before.decision, move=event)
        else:
            timers.move_on(self.match.stream)
        assert state_of(self.match).moves == before.moves + 1


def _keyed():
    return {"headers": {"idempotency-key": uuid4().hex}}


@pytest.fixture
def scene_of(club, client_of, table_clock, monkeypatch):
    return lambda game: Scene(game, club, client_of, table_clock, monkeypatch)


@pytest.mark.parametrize(
    ("game", "about"),
    [
        *(pytest.param(game, NEAR_THE_MATCH, id=game) for game in GAMES),
        pytest.param("daer", EVERY_ROUTE, id="every route", marks=pytest.mark.slow),
    ],
)
def test_no_seat_spectator_or_owner_is_sent_a_byte_that_rests_on_a_concealed_card(
    scene_of, game, about
):
    found = scene_of(game).leaks([NO_SEAT, *range(GAMES[game])], about)

    assert not found, "\n".join(map(str, found.items()))


def test_a_leak_to_a_seat_would_be_found(scene_of, monkeypatch):
    scene, seen_by = scene_of("daer"), observation.seen_by

    def with_stock(rules, event, seat):
        seen = seen_by(rules, event, seat)
        return seen | {"last": event["stock"][-3:]} if "stock" in event else seen

    monkeypatch.setattr(observation, "seen_by", with_stock)

    assert ("seat 0", f"/api/v1/matches/{scene.match.stream}/seat/") in scene.leaks([0], "/seat/")


def test_a_leak_in_a_forms_version_or_in_a_refusal_would_be_found(scene_of, monkeypatch):
    scene = scene_of("daer")
    monkeypatch.setattr(RecordedHand, "face_up", lambda hand, rules: hand)
    monkeypatch.setattr("gameplay.matches.queries.online_hand", lambda match: None)

    found = scene.leaks([NO_SEAT], "/take-back/")

    assert ("owner", url("take_back", scene.match.stream, HAND)) in found
    assert any("'reveal'" in str(request) for request in found)


@pytest.mark.parametrize("answer", [-1, 0], ids=["passes", "claims"])
def test_no_version_or_byte_moves_for_anybody_else_when_a_seat_answers(scene_of, answer):
    scene = scene_of("daer")
    match, players = scene.match, scene.players
    scene.monkeypatch.setattr(storage, "uuid4", uuid4)

    def asked(state):
        return [n for n, seat in enumerate(state.seats) if seat.is_asked and None in seat.choices]

    play_until(players, scene.clock, lambda state: len(asked(state)) == 2, -1)
    scene.ids["hand_id"] = [state_of(match).hand]
    # The one with the lower claim, whose answer settles nothing.
    (seat,) = set(asked(state_of(match))) - {moves_of(match)[-1]["seat"]}

    def sent():
        others = [each for each in (NO_SEAT, 0, 1, 2) if each != seat]
        return {at: text for each in others for at, text in scene.pages(each, LIVE).items()}

    before, end = sent(), store.end_of(match.stream)
    assert players[seat].choose(answer)

    assert [request for request, text in sent().items() if text != before[request]] == []
    assert store.end_of(match.stream) == end
