"""A tournament day through the API alone."""

from tests.factories import state
from tests.tournaments.days import match_of, results
from tests.web import api
from tournaments.models import Tournament


def test_a_whole_day(club, owner, stranger):
    base = ""

    def call(method, path, body=None, client=owner, **headers):
        response = api(client, method, base + path, body, **headers)
        assert response.status_code in (200, 201), response.content
        return response.json()

    def publish(number):
        version = call("POST", "draft/", {"number": number, "seed": "s"})["version"]
        return call("POST", "rounds/", {"number": number, "version": version})["matches"]

    stages = [{"kind": "swiss"}, {"kind": "knockout", "players": 4, "table_size": 2}]
    plan = {"title": "Open", "game": "daer", "public": True, "sign_up": True, "stages": stages}
    assert "open" in [preset["id"] for preset in call("GET", "presets/")]
    made = call("POST", f"clubs/{club.id}/tournaments/", {**plan, "preset": "open"})
    tournament, base = Tournament.objects.get(), f"tournaments/{made['id']}/"
    call("PUT", "", {**call("GET", ""), "cap": 9})

    call("POST", "guests/", {"guests": [{"name": name, "unit": "甲队"} for name in "ABCDEFG"]})
    applicant = call("POST", "sign-ups/", {"name": "张伟", "contact": "123"}, stranger)["id"]
    assert call("GET", "sign-ups/")[0]["contact"] == "123"
    call("POST", "sign-ups/answer/", {"people": [applicant], "approve": True})
    call("POST", "fillers/", {})
    assert call("GET", "control/")["next"] == "check_in"
    call("POST", "check-in/", {"entries": [*range(1, 9)]})
    call("PUT", "entries/8/", {"unit": "乙队", "fixed_table": 2})
    call("POST", "entries/7/withdrawal/", {})
    call("DELETE", "entries/7/withdrawal/")

    publish(1)
    call("DELETE", "rounds/1/")
    seating = {
        "version": call("GET", "draft/")[0]["version"],
        "tables": [[1, 3, 5, 7], [2, 4, 6, 8]],
    }
    call("POST", "rounds/", {"number": 1, "version": call("PUT", "draft/", seating)["version"]})
    assert call("GET", "rounds/1/draw/1/", client=stranger)["seed"] == "s"
    assert call("GET", "seats/?q=zw", client=stranger)[0]["places"] == [
        {"round": 1, "table": 2, "seat": 4}
    ]
    call("POST", "entries/5/substitute/", {"name": "H", "first_round": 1})
    call("POST", "rounds/1/clock/", {"running": True})
    call("POST", "rounds/1/extra-time/", {"table": 1, "minutes": 5})
    call("POST", "rounds/1/clock/", {"running": False})
    assert 2990 < call("GET", "rounds/1/clock/", client=stranger)["seconds_left"] <= 3000
    penalty = {"entry": 1, "kind": "forfeit", "round": 1, "reason": "absent"}
    call(
        "POST",
        f"penalties/{call('POST', 'penalties/', penalty)['penalty']}/lift/",
        {"reason": "here"},
    )
    assert [(each["reason"], each["lifted"]) for each in call("GET", "penalties/")] == [
        ("absent", True)
    ]
    assert call("POST", "confirm/")["matches"] == []
    results(tournament)

    call("POST", "cuts/", {"stage": 1})
    call("DELETE", "cuts/1/")
    assert sorted(call("POST", "cuts/", {"stage": 1})["qualifiers"]) == [1, 2, 3, 4]
    match = match_of(tournament, 1)[0].stream
    hand = api(owner, "GET", f"matches/{match}/").json()["hands"][0]["id"]
    correction = (
        f"matches/{match}/hands/{hand}/correct/",
        {"deltas": [9, -4, 3, -8], "reason": "misread"},
    )
    preview = api(owner, "POST", *correction)
    assert (preview.status_code, "Now due a place: E (5)" in preview.json()["consequences"][0]) == (
        409,
        True,
    )
    assert api(owner, "POST", *correction, paiju_accepts=preview.json()["token"]).status_code == 200
    assert call("GET", "control/")["disputes"] == [
        {"stage": 1, "round": None, "gained": [5], "lost": [3]}
    ]
    call("POST", "cuts/1/uphold/", {"reason": "it was announced"})

    for number in (2, 3):
        publish(number)
        results(tournament)
    assert call("GET", "brackets/1/", client=stranger)["rounds"][-1][0]["order"][0] == 1
    assert call("GET", "leaderboard/", client=stranger)[0]["entry"]["name"] == "A"
    assert call("GET", "leaderboard/?round=1")[0]["match_points"] == "4"
    assert [row["team"] for row in call("GET", "teams/")] == ["甲队", "乙队"]
    assert call("GET", "hall/")["verdict"] in ("no_poster", "no_network")
    assert call("POST", "finish/")["fingerprint"] == call("GET", "")["fingerprint"]
    call("POST", "reopen/", {"reason": "an appeal"})
    assert call("GET", "cuts/")[0]["qualifiers"] == state(tournament).cuts[1].qualifiers
