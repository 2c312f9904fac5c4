import pytest
from django.core.management import call_command
from django.test import Client

from clubs.accounts import invitations
from gameplay.rules.record import read_record
from tests.factories import PASSWORD, record
from tests.gameplay.rules.daer.scripts import WAITING, known, move
from tests.services import ROOT
from tests.walking import routes
from tests.web import api, keyed

CLEAN = (ROOT / "tests/cases/daer/4-seats-tiers-clean.paiju.jsonl").read_bytes()
POINTS = {"type": "result", "deltas": [3, -1, -1, -1]}


def test_the_whole_slice_from_an_empty_database(db, stranger):
    client = stranger

    def call(method, path, body=None):
        response = api(client, method, path, body)
        assert response.status_code in (200, 201), response.content
        return response.json()

    token = invitations.invite_administrator()
    call("POST", f"invitations/{token}/accept/", {"username": "admin", "password": PASSWORD})
    client.post("/sign-in/", {"username": "admin", "password": PASSWORD})
    club = f"clubs/{call('POST', 'clubs/', {'name': '牌友会'})['id']}/"
    people = call("POST", f"{club}members/", {"names": [*"ABCDEFGH"]})["people"]
    assert "/join/" in call("POST", f"{club}invitations/", {"role": "referee"})["link"]
    plan = {"title": "Open", "game": call("GET", "games/")[0]["id"], "options": {"foul_points": 4}}
    tournament = f"tournaments/{call('POST', f'{club}tournaments/', plan)['id']}/"
    call("POST", f"{tournament}entries/", {"people": people})
    draft = call("POST", f"{tournament}draft/", {"number": 1, "seed": "s"})
    drawn = call("POST", f"{tournament}rounds/", {"number": 1, "version": draft["version"]})
    played, uploaded = (f"matches/{match}/" for match in drawn["matches"])

    for event in known("0 discard 一; 1 draw 九", {1: "一一"}, seats=4):
        moved = call("POST", f"{played}moves/", {"event": event})
    assert call("GET", f"{played}moves/")["moves"]
    (foul,) = call("GET", f"{tournament}fouls/")
    assert (foul["code"], foul["hand"], foul["move"]) == ("missed_peng", moved["hand"], 3)
    call("POST", f"{played}moves/", {"event": move("1 penalty missed_peng"), "hand": foul["hand"]})
    for _ in range(3):
        spare = call("POST", f"{played}moves/", {"event": POINTS})
    call("POST", f"{played}hands/{spare['hand']}/void/", {"reason": "entered twice"})
    call("POST", f"{played}undo/")
    sent = client.post(f"/api/v1/{uploaded}record/", CLEAN, "application/jsonl", headers=keyed())
    assert sent.json()["hands"] == 12

    assert call("GET", played)["totals"] == [7, -10, 0, 3]
    assert call("GET", f"{played}replay/1/2/")["middle"][0]["cards"] == "一"
    downloaded = client.get(f"/api/v1/{uploaded}record/", headers={"accept": "application/jsonl"})
    assert read_record(downloaded.content).replay.totals() == call("GET", uploaded)["totals"]
    for match in (played, uploaded):
        call("POST", f"{match}confirm/")
    rows = call("GET", f"{tournament}leaderboard/")
    assert [row["match_points"] for row in rows] == [*"44221100"]
    assert (
        call("POST", f"{tournament}finish/")["fingerprint"]
        == call("GET", tournament)["fingerprint"]
    )
    for path in ("members/", "staff/", "tournaments/"):
        assert call("GET", club + path)
    assert call("GET", f"{tournament}rounds/")[0]["tables"][0]["confirmed"]


def test_a_retry_gets_the_first_answer_and_a_stale_one_the_state(match, referee):
    def send(key, event):
        body = {"event": event, "expected": 1}
        return api(referee, "POST", f"matches/{match.stream}/moves/", body, idempotency_key=key)

    first, again = send("a", POINTS), send("a", POINTS)
    conflicts = [send("a", POINTS | {"winner": 0}), send("b", POINTS)]

    assert (again.status_code, again.json()) == (201, first.json())
    assert [(each.status_code, each.json()["code"]) for each in conflicts] == [
        (409, "key_reused"),
        (409, "stale"),
    ]
    assert conflicts[1].json()["state"]["totals"] == [3, -1, -1, -1]
    assert conflicts[1].json()["seq"] == first.json()["seq"]


def test_a_waiting_hand_is_in_the_replay(match, referee):
    record(match, *known("0 discard 玖", {1: WAITING}, seats=4))

    seat = api(referee, "GET", f"matches/{match.stream}/replay/1/2/").json()["seats"][1]

    assert [(each["card"], each["scores"]["own_draw"]["value"]) for each in seat["waiting"]] == [
        ("七", 4),
        ("十", 4),
    ]


@pytest.mark.parametrize(
    ("body", "status", "code"),
    [
        (b'{"event": ', 400, "bad_json"),
        (b"[]", 400, "bad_json"),
        (b'{"event": ' + b"[" * 9999, 400, "too_deep"),
        (b" " * 2**21, 413, "too_large"),
        (b'{"event": 3}', 400, "invalid"),
        (b'{"event": {}, "hand": true}', 400, "invalid"),
        (b'{"event": {"type": "deal", "dealer": 1e999}}', 400, "bad_value"),
        (b'{"event": {"type": "deal", "dealer": 99999999999999999999999}}', 400, "bad_value"),
        (b'{"event": {"type": "\\u0000"}, "expected": 1}', 400, "unknown_event"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_body(match, referee, body, status, code):
    response = referee.post(
        f"/api/v1/matches/{match.stream}/moves/", body, "application/json", headers=keyed()
    )

    assert (response.status_code, response.json()["code"]) == (status, code)


def test_a_refused_upload_names_its_line_in_the_callers_language(match, client_of, club):
    response = client_of(club.owner, "zh").post(
        f"/api/v1/matches/{match.stream}/record/", CLEAN + b"oops", "application/jsonl"
    )

    assert (response.json()["line"], response.json()["message"][:7]) == (207, "第 207 行")


def test_a_session_needs_its_csrf_token(club):
    client = Client(enforce_csrf_checks=True)
    client.force_login(club.owner, "django.contrib.auth.backends.ModelBackend")

    assert api(client, "POST", f"clubs/{club.id}/members/", {"names": ["x"]}).status_code == 403
    assert client.post(f"/clubs/{club.id}/members/import/", {"text": "x"}).status_code == 403


def test_the_openapi_document_is_valid_and_has_every_route(stranger, tmp_path):
    call_command("spectacular", validate=True, fail_on_warn=True, file=tmp_path / "schema.yml")

    paths = stranger.get("/api/v1/schema/?format=json").json()["paths"]

    assert len(paths) == len([route for route in routes() if route.startswith("api/")]) - 2
