"""Practice, through its pages and what its script sends."""

import itertools
import json
import re
from datetime import timedelta

import msgspec
import pytest
from django.db.models import F
from django.test import Client

from gameplay.catalogue.enabled_games import choose_games
from gameplay.practice import storage, thinking, views
from gameplay.practice.models import PracticeTable
from gameplay.practice.table import Table
from gameplay.rules.record import read_record
from gameplay.rules.registry import PLAYABLE
from ledger.models import StoredEvent
from ledger.store import SYSTEM
from paiju.operations.expiry import clear_expired
from paiju.server.priorities import Kind, kind_of
from tests.factories import AccountFactory, TournamentFactory
from tests.tabs import forms_in
from tests.web import api, submit, text_of, url

pytestmark = pytest.mark.django_db

USUAL = {"level": "simple", "seats": 3, "option_scoring": "tiers", "option_win_claims_set": "on"}


@pytest.fixture(autouse=True)
def _seeded(monkeypatch):
    secrets = (f"secret {number} " for number in itertools.count())
    monkeypatch.setattr(views, "new_secret", secrets.__next__)


class Visitor:
    def __init__(self, game="daer", address="127.0.0.1"):
        self.client = Client(
            enforce_csrf_checks=True, headers={"accept-language": "en"}, REMOTE_ADDR=address
        )
        self.path = url("practice", game)
        self.client.get(self.path)

    def post(self, route="", **fields):
        token = self.client.cookies["csrftoken"].value
        return self.client.post(self.path + route, fields, headers={"x-csrftoken": token})

    def start(self, route="", **fields):
        assert self.post(route, **fields).status_code == 302
        return self.frame

    @property
    def frame(self):
        return self.client.get(self.path).context["first"]["frame"]

    def send(self, route, **body):
        headers = {"x-csrftoken": self.client.cookies["csrftoken"].value}
        return self.client.post(f"{self.path}{route}/", body, "application/json", headers=headers)

    def choose(self, frame, place=0):
        decision = frame["decision"]
        return self.send("choice", decision=decision["id"], move=decision["choices"][place]["move"])

    def finish(self, frame):
        while frame["decision"]:
            frame = self.choose(frame).json()["frames"][-1]
        return frame


def stored():
    return msgspec.json.decode(PracticeTable.objects.get().state, type=Table)


def leave_for(**time):
    PracticeTable.objects.update(played=F("played") - timedelta(**time))


def ways_in(client, address):
    forms = forms_in(client.get(address).content.decode())
    return [form for form in forms if "/practice/" in form.attributes.get("action", "")]


@pytest.mark.parametrize(
    ("game", "seats"), [(game.id, seats) for game in PLAYABLE.values() for seats in game.seats]
)
def test_each_game_opens_on_a_card_to_play_and_ends_in_a_record_without_fouls(game, seats):
    visitor = Visitor(game)
    frame = visitor.start(seats=seats, options="{}")

    assert all(choice["picks"] for choice in frame["decision"]["choices"])

    ended = visitor.finish(frame)
    record = read_record(visitor.client.get(f"{visitor.path}hands/1/record/").content)
    (hand,) = record.replay.hands

    assert "Next hand" in ended["panel"]
    assert (len(record.players), hand.over, list(hand.verdict().fouls)) == (seats, True, [])
    assert stored().totals == list(hand.verdict().deltas)
    assert not any(e.get("bot") for e in record.events.values() if e.get("seat") == 0)
    assert visitor.client.get(f"{visitor.path}hands/1/").status_code == 200
    assert not StoredEvent.objects.exists()


def test_totals_run_on_and_the_hand_before_can_still_be_replayed():
    visitor = Visitor()
    first = visitor.finish(visitor.start())
    dealt = visitor.send("deal", after=first["key"]).json()["frames"]

    assert dealt[0]["moves"] == 1
    assert visitor.send("deal", after=first["key"]).status_code == 409
    assert visitor.client.get(dealt[-1]["previous"]).context["ticket"]

    visitor.finish(dealt[-1])
    files = [visitor.client.get(f"{visitor.path}hands/{n}/record/").content for n in (1, 2)]
    deltas = [read_record(each).replay.hands[0].verdict().deltas for each in files]

    assert stored().totals == [sum(each) for each in zip(*deltas, strict=True)]
    assert b'"bot": true' in files[0]


def test_a_get_opens_nothing_and_a_double_tap_opens_one_table():
    visitor = Visitor()
    visitor.client.get(visitor.path + "setup/")

    assert not PracticeTable.objects.exists()

    first = visitor.start()
    # The second tap left before the first one's cookie came.
    del visitor.client.cookies["paiju_practice"]

    assert visitor.start() == first
    assert PracticeTable.objects.count() == 1
    assert Visitor().start()["key"] != first["key"]


def test_a_repeated_stale_or_impossible_choice_does_nothing():
    visitor = Visitor()
    first = visitor.start()
    wrong = visitor.send("choice", decision=first["decision"]["id"], move={"type": "win"})

    assert (wrong.status_code, visitor.frame) == (400, first)

    frames, table = visitor.choose(first).json()["frames"], stored()
    again = [visitor.choose(first, place) for place in (0, 1)]

    assert [each["decision"] for each in frames[:-1]] == [None] * (len(frames) - 1)
    assert [(each.status_code, each.json()["frames"]) for each in again] == [(409, frames[-1:])] * 2
    assert visitor.send("deal", after=first["key"]).status_code == 409
    assert stored() == table


def test_of_two_choices_at_once_only_one_counts(monkeypatch):
    visitor = Visitor()
    first, real, other = visitor.start(), views.in_turn, []

    def overtaken(*arguments):
        monkeypatch.setattr(views, "in_turn", real)
        other.extend(visitor.choose(first, 1).json()["frames"])
        return real(*arguments)

    monkeypatch.setattr(views, "in_turn", overtaken)
    late = visitor.choose(first)

    assert (late.status_code, late.json()["frames"]) == (409, other[-1:])


def test_the_page_and_the_hint_are_the_same_whatever_the_others_hold():
    visitor = Visitor()
    frame = visitor.start()
    hint = visitor.send("hint", decision=frame["decision"]["id"]).json()
    table = stored()
    deal, card = table.events[0], hint["move"]["card"]
    own, one, other = deal["hands"]
    table.events[0] = deal | {"hands": [own, other, one], "stock": deal["stock"][::-1]}
    PracticeTable.objects.update(state=msgspec.json.encode(table).decode())

    assert visitor.frame == frame
    assert visitor.send("hint", decision=frame["decision"]["id"]).json() == hint
    assert hint["move"] in [choice["move"] for choice in frame["decision"]["choices"]]
    assert re.search(f'discarding <span class="in-text"[^>]*><[^>]*"{card}"', hint["panel"])
    assert table.secret not in visitor.client.get(visitor.path).content.decode()
    for part in ("", "1/1/", "record/"):
        assert visitor.client.get(f"{visitor.path}hands/1/{part}").url == visitor.path


def test_a_hand_can_be_played_by_its_hints_claims_and_all():
    visitor, offers = Visitor(), 0
    frame = visitor.start()
    while decision := frame["decision"]:
        move = visitor.send("hint", decision=decision["id"]).json()["move"]
        offers += not decision["choices"][-1]["move"]
        frame = visitor.send("choice", decision=decision["id"], move=move).json()["frames"][-1]

    assert offers
    assert frame["result"]


def test_a_game_without_a_coach_gives_the_bots_figures_as_its_hint():
    visitor = Visitor("jielong")
    hint = visitor.send("hint", decision=visitor.start()["decision"]["id"]).json()

    assert "expects most from this one" in hint["panel"]


def test_a_sitter_is_sent_the_whole_hand_and_may_skip_it():
    visitor = Visitor()
    frames = [visitor.start("setup/", **USUAL | {"seats": 4})]
    for _ in range(20):
        frames = visitor.send("deal", after=visitor.finish(frames[-1])["key"]).json()["frames"]
        if "sit this hand out" in frames[0]["panel"]:
            break

    assert "Skip to the result" in frames[0]["panel"]
    assert not any(frame["hand"] or frame["decision"] for frame in frames)
    assert frames[-1]["result"]


def test_a_level_keeps_the_hand_and_other_rules_deal_again_and_both_are_remembered():
    visitor = Visitor()
    first = visitor.start("setup/", **USUAL)

    assert visitor.start("setup/", **USUAL | {"level": "strong"}) == first
    assert visitor.choose(first).status_code == 200

    other = USUAL | {"level": "steady", "seats": 2, "option_scoring": "mingtang"}
    refused = visitor.post("setup/", **other | {"option_dead_cards": 9})

    assert (refused.status_code, stored().setup.level) == (400, "strong")
    assert visitor.start("setup/", **other)["key"] != first["key"]

    PracticeTable.objects.all().delete()
    visitor.start()
    setup = stored().setup

    assert (setup.level, setup.seats, setup.options["scoring"]) == ("steady", 2, "mingtang")


def test_the_setup_asks_nothing_about_fouls():
    visitor = Visitor()
    page = visitor.client.get(visitor.path + "setup/").text

    assert "option_min_hu" in page
    assert "option_foul_points" not in page


def test_an_events_page_seats_a_stranger_under_its_own_rules():
    tournament = TournamentFactory(public=True, options={"scoring": "mingtang", "min_hu": 15})
    address = url("event", tournament.stream)
    Client().get(address)
    visitor = Visitor()
    (form,) = ways_in(visitor.client, address)

    assert visitor.client.post(form.attributes["action"], form.values).url == visitor.path
    setup = stored().setup

    assert (setup.seats, setup.options["scoring"], setup.options["min_hu"]) == (4, "mingtang", 15)


@pytest.mark.parametrize("options", ["{", "[]", json.dumps({"scoring": "other"})])
def test_rules_that_cannot_be_read_are_refused(options):
    assert Visitor().post(options=options).status_code == 400
    assert not PracticeTable.objects.exists()


def test_tables_in_play_are_limited_by_address_and_in_all(monkeypatch):
    monkeypatch.setattr(storage, "MOST_BY_ADDRESS", 2)
    monkeypatch.setattr(storage, "MOST_IN_ALL", 3)
    hall = [Visitor("jielong") for _ in range(3)]
    elsewhere = [Visitor("jielong", f"192.0.2.{number}") for number in (1, 2)]
    answers = [visitor.post() for visitor in (*hall, *elsewhere)]

    assert [each.status_code for each in answers] == [302, 302, 429, 302, 429]
    assert "come back in a few minutes" in text_of(answers[2])
    assert hall[0].choose(hall[0].frame).status_code == 200

    leave_for(minutes=11)

    assert [each.post().status_code for each in (hall[2], Visitor("jielong"))] == [302, 302]
    assert hall[1].choose(hall[1].frame).status_code == 429


def test_a_table_expires_and_only_so_many_are_kept(monkeypatch):
    monkeypatch.setattr(storage, "MOST_KEPT", 2)
    oldest, *later = visitors = [Visitor("jielong") for _ in range(3)]
    frames = [visitor.start() for visitor in visitors]

    assert oldest.choose(frames[0]).json() == {"frames": []}
    assert PracticeTable.objects.count() == 2

    leave_for(hours=25)

    assert "Play against bots" in text_of(later[0].client.get(later[0].path))
    assert later[1].start()["key"] != frames[2]["key"]

    clear_expired()

    assert PracticeTable.objects.count() == 1


def test_practice_waits_apart_from_a_halls_moves_and_is_turned_away_before_it_piles_up():
    paths = [f"/practice/daer/{end}" for end in ("", "choice/", "hint/", "hands/1/record/")]
    kinds = {kind_of({"PATH_INFO": path, "REQUEST_METHOD": "POST"}) for path in paths}
    visitor, places = Visitor(), thinking._PLACES[False]
    frame = visitor.start()
    taken = sum(1 for _ in iter(lambda: places.acquire(blocking=False), False))
    busy = visitor.choose(frame)
    places.release(taken)

    assert kinds == {Kind.WAITING_SPECTATOR}
    assert (busy.status_code, visitor.choose(frame).status_code) == (503, 200)


def test_the_administrator_switches_off_every_way_in_and_on_again():
    event = url("event", TournamentFactory(public=True).stream)
    pages = ["/", url("games"), url("rulebook", "daer"), event]
    visitor, administrator = Visitor(), Client(headers={"accept-language": "en"})
    administrator.force_login(AccountFactory(is_administrator=True))
    frame = visitor.start()

    assert [len(ways_in(visitor.client, page)) for page in pages] == [1, 5, 1, 1]
    assert "Practice is off." in text_of(submit(administrator, url("practice_switch")))
    assert [ways_in(visitor.client, page) for page in pages] == [[]] * 4
    refused = [visitor.client.get(visitor.path), visitor.post(), visitor.choose(frame)]
    assert [each.status_code for each in refused] == [404] * 3
    assert api(administrator, "GET", "games/practice/").json() == {"on": False}

    assert api(administrator, "PUT", "games/practice/", {"on": True}).json() == {"on": True}
    assert visitor.frame == frame


def test_only_games_that_are_offered_and_playable_can_be_practised(client):
    choose_games(SYSTEM, ["dice", "gupai"])

    assert [form.attributes["action"] for form in ways_in(client, "/")] == ["/practice/gupai/"]
    assert [client.post(url("practice", game)).status_code for game in ("daer", "dice")] == [
        404
    ] * 2
