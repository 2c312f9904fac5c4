"""Totals are no hand, a signed sheet is a referee's, and a link hides no official."""

import pytest

from gameplay.links.models import Link
from gameplay.matches.queries import hands_of
from tests.factories import MatchFactory, appoint, record
from tests.gameplay.desk.scenes import POINTS, accepting, desk_of, fresh, playing_official, queue_at
from tests.gameplay.scorer.phones import Phone, link_of, tap
from tests.tabs import Tab
from tests.tournaments.result_entry.sheets import send, stored
from tests.web import api, submit, text_of, url

TOTALS = [12, -4, -10, 2]
TYPED = "12,-4,-10,2"
HAND = {"points0": 3, "points1": -1, "points2": -1, "points3": -1}


@pytest.fixture
def match(club):
    return MatchFactory(club=club, hands=3, second_person=True)


@pytest.fixture
def grid(match, owner):
    submit(owner, url("volunteers", match.tournament), form="make", name="小王")
    return url("volunteer_grid", Link.objects.get(tournament=match.tournament).token, 1)


def signed(client, match, seats):
    record(match, POINTS)
    phone = Phone(client, link_of(match))
    assert phone.send(*(tap("sign", seat=s, totals="3,-1,-1,-1") for s in seats))["refusal"] == ""
    return phone


def test_totals_take_no_penalty(match, grid, stranger, owner):
    send(stranger, grid, match, TYPED)
    hand, foul = hands_of(match).get().id, {"seat": 2, "foul": "other"}

    page = submit(owner, url("penalise", match.stream, hand), **foul)
    body = {"event": {"type": "penalty", **foul}}
    answer = api(owner, "POST", f"matches/{match.stream}/moves/", body)

    assert "no hand or foul can be added" in text_of(page)
    assert (answer.json()["code"], fresh(match).totals) == ("by_totals", TOTALS)
    assert "Hand 1" not in text_of(owner.get(url("match", match.stream)))
    assert "Penalise" not in text_of(owner.get(url("hand", match.stream, hand)))


def test_totals_take_no_hand_from_the_page_or_a_program(match, grid, stranger, owner):
    tab = Tab(owner, url("points", match.stream))
    send(stranger, grid, match, TYPED)

    stopped = tab.send("Record", **HAND)
    refused = stopped.send("Record")
    answer = api(owner, "POST", f"matches/{match.stream}/moves/", {"event": POINTS})

    assert (stopped.response.status_code, refused.box("points0", "Record")) == (409, "3")
    assert (answer.json()["code"], stored(match)) == ("by_totals", [TOTALS])
    assert "Hand 2" not in text_of(owner.get(tab.address))


def test_corrected_totals_are_still_totals(match, grid, stranger, owner):
    send(stranger, grid, match, TYPED)

    accepting(owner, url("correct", match.stream, hands_of(match).get().id), reason="foul", **HAND)

    assert (fresh(match).totals, fresh(match).by_totals) == ([3, -1, -1, -1], True)


@pytest.mark.parametrize("step", [tap("result", **HAND), tap("deal", dealer=0), tap("undo")])
def test_a_phone_that_was_offline_changes_no_totals(step, match, grid, stranger):
    phone = Phone(stranger, link_of(match))
    send(stranger, grid, match, TYPED)
    phone.look()

    answer = phone.send(step)

    assert (answer["saved"], "totals were entered" in answer["refusal"]) == (0, True)
    assert stored(match) == [TOTALS]


def test_a_table_with_more_hands_than_planned_waits_for_a_referee(match, owner):
    record(match, *[POINTS] * 4)

    page = submit(owner, desk_of(match), form="confirm")

    assert not fresh(match).confirmed
    assert "more hands than planned" in text_of(page)
    assert api(owner, "POST", f"tournaments/{match.tournament}/confirm/").json()["matches"] == []
    submit(owner, url("confirm_match", match.stream))
    assert fresh(match).confirmed


@pytest.mark.parametrize("seats", [range(4), [2]])
def test_a_volunteer_cannot_type_over_a_signed_sheet(seats, match, grid, stranger):
    signed(stranger, match, seats)

    answer = send(stranger, grid, match, TYPED)

    assert (answer.status_code, "have signed" in answer.json()["refusal"]) == (400, True)
    assert stored(match) == [POINTS["deltas"]]


def test_a_referee_can_after_seeing_whose_signatures_end(match, stranger, referee):
    signed(stranger, match, [0, 1])
    grid = url("grid", match.tournament, 1)

    asked = send(referee, grid, match, TYPED).json()["preview"]

    assert "signatures" in asked["text"]
    assert stored(match) == [POINTS["deltas"]]
    assert send(referee, grid, match, TYPED, accepts=asked["token"]).json()["saved"]
    assert stored(match) == [TOTALS]


def test_so_can_a_referees_program(match, stranger, referee):
    signed(stranger, match, range(4))
    path = f"matches/{match.stream}/paper-sheet/"
    body = api(referee, "GET", path).json() | {"lines": [TOTALS], "by_hand": False}
    del body["locked"]

    asked = api(referee, "PUT", path, body).json()
    assert "signatures" in asked["consequences"][0]
    assert stored(match) == [POINTS["deltas"]]
    api(referee, "PUT", path, body, **{"Paiju-Accepts": asked["token"]})

    assert stored(match) == [TOTALS]


@pytest.mark.parametrize(("seats", "saved"), [(range(4), 0), (range(3), 1)])
@pytest.mark.parametrize("step", [tap("result", **HAND), tap("undo")])
def test_the_table_can_mend_its_sheet_until_all_have_signed(step, seats, saved, match, stranger):
    phone = Phone(stranger, link_of(match))
    phone.send(tap("result", **HAND), *(tap("sign", seat=s, totals="3,-1,-1,-1") for s in seats))

    assert phone.send(step)["saved"] == saved


def test_an_official_cannot_type_their_own_sheet_through_a_link(match, club, grid, client_of):
    player = client_of(playing_official(club, "organizer", match.people[0]))

    answer = send(player, grid, match, TYPED)

    assert (answer.status_code, stored(match)) == (403, [])
    assert "You play at this table" in answer.json()["refusal"]


@pytest.mark.parametrize("link", ["volunteer", "table"])
def test_a_link_does_not_get_round_the_second_person(link, match, club, grid, client_of):
    official = client_of(appoint(club, "referee"))
    if link == "volunteer":
        send(official, grid, match, TYPED)
    else:
        Phone(official, link_of(match)).send(*(tap("result", **HAND) for _ in range(3)))

    page = submit(official, url("confirm_match", match.stream))

    assert "another referee must confirm it" in text_of(page)
    assert not fresh(match).confirmed
    assert not queue_at(official, match).results[0].may_confirm


def test_totals_are_not_called_a_hand_in_the_replay_or_the_history(match, grid, stranger, owner):
    send(stranger, grid, match, TYPED)

    replay, history = (
        text_of(owner.get(url(page, match.stream), follow=True)) for page in ("replay", "history")
    )

    assert "Match total" in replay
    assert "The match's totals. Points entered" in history
    assert "Hand 1" not in replay + history
