"""The replay viewer and the rules pages, and what a reader who is no referee may see."""

import re

import pytest

from gameplay.matches import commands
from gameplay.matches.corrections import correct_points
from gameplay.matches.queries import recorded_hands
from gameplay.rules.record import read_record
from tests.factories import MatchFactory, record, system
from tests.gameplay.catalogue.drawn import drawn
from tests.gameplay.desk.scenes import MISSED_PENG, SPOT, hand_of
from tests.gameplay.rules.daer.scripts import WAITING, known, moves
from tests.web import api, submit, text_of, url

WON = [{"type": "deal", "dealer": 0}, *moves(f"0 discard 十; 1 win; 1 reveal {WAITING}")]


@pytest.fixture
def public(club):
    """One ended hand, then one in progress with known cards and a foul that tells of them."""
    match = MatchFactory(club=club, public=True)
    deal, *played = known("0 discard 一; 1 draw 九", {1: "一一"}, seats=4)
    record(match, *WON, deal | {"carry": {}}, *played)
    return match


def test_a_revealed_hand_shows_its_cards_from_the_first_move(public, stranger):
    page = stranger.get(url("replay", public.stream), follow=True)

    slots = page.context["slots"]
    assert sorted(drawn(public.rules.game, slots["place1"].partition("asides")[0])) == sorted(
        WAITING
    )
    assert 'aria-label="Concealed cards: 21"' in slots["place0"]
    assert "Waiting for 18 hu, value 2" in text_of(page)


def test_the_last_step_explains_the_score(public, stranger):
    page = stranger.get(url("replay", public.stream, 1))
    names, verdict = page.context["names"], page.context["slots"]["verdict"]

    assert verdict.count(">chi<") == 7
    assert f"{names[0]} −6, {names[1]} +6" in verdict


def test_steps_lead_on_into_the_next_hand_for_a_referee_only(public, stranger, referee):
    def following(client):
        return client.get(url("replay", public.stream, 1, 4)).context["jumps"].get("next")

    assert (following(referee), following(stranger)) == ((2, 1), None)


def test_an_ended_hands_page_holds_nothing_of_the_hand_in_progress(club, stranger):
    match = MatchFactory(club=club, public=True)
    deal, *played = known("0 discard 一; 1 draw 九", {1: "一一"}, seats=4)

    def page():
        html = stranger.get(url("replay", match.stream, 1, 1)).content.decode()
        return re.sub('name="csrfmiddlewaretoken" value=".*?"', "", html)

    record(match, *WON, {"type": "deal", "dealer": 0, "carry": {}})
    with_no_card_known = page()
    commands.undo_move(system(), match.stream)
    record(match, deal | {"carry": {}}, *played)

    assert page() == with_no_card_known


def test_a_foul_is_one_jump_away_and_its_rule_is_told(public, referee):
    place = referee.get(url("replay", public.stream, 1, 1)).context["jumps"]["foul"]
    page = referee.get(url("replay", public.stream, *place))

    rule = public.rules.game.fouls["missed_peng"]
    assert place.hand == 2
    assert f"{page.context['names'][1]} · {rule.name.say()} {rule.rule.say()}" in text_of(page)


def test_a_seats_link_shows_only_that_seats_cards_and_keeps_the_viewpoint(public, referee):
    page = referee.get(url("replay", public.stream, 2, 1) + "?seat=2")

    slots = page.context["slots"]
    assert page.context["names"][1] in slots["place0"]
    assert ["Concealed cards" in slots[f"place{n}"] for n in (0, 2)] == [False, True]
    assert f'href="{url("replay", public.stream, 2, 2)}?seat=2"' in page.content.decode()


@pytest.mark.parametrize("seat", ["5", "-1", "x", "9" * 5000])
def test_a_viewpoint_that_is_no_seat_opens_all_hands(public, stranger, seat):
    assert stranger.get(url("replay", public.stream, 1), {"seat": seat}).context["viewpoint"] == 0


@pytest.mark.parametrize("place", [(0, 1), (3, 1), (1, 5), (10**30, 1)])
def test_a_step_that_does_not_exist(public, referee, place):
    assert referee.get(url("replay", public.stream, *place)).status_code == 404


@pytest.mark.parametrize("reader", ["stranger", "outsider"])
def test_a_hand_in_progress_reaches_nobody_but_a_referee(public, referee, request, reader):
    client = request.getfixturevalue(reader)
    sheet = api(client, "GET", f"matches/{public.stream}/").json()

    assert (sheet["seq"], sheet["hands"][1]["fouls"]) == (None, [])
    assert "Missed peng" not in text_of(client.get(url("match", public.stream)))
    assert client.get(url("replay", public.stream, 2, 1)).status_code in (302, 403)
    for path in ("replay/2/1/", "moves/"):
        assert api(client, "GET", f"matches/{public.stream}/{path}").status_code == 403
    for address in (url("download", public.stream), f"/api/v1/matches/{public.stream}/record/"):
        assert len(read_record(client.get(address).content).replay.hands) == 1
        assert len(read_record(referee.get(address).content).replay.hands) == 2
    assert "Missed peng" in text_of(referee.get(url("match", public.stream)))


@pytest.mark.parametrize(
    ("language", "mark"), [("zh-TW", "【本站约定】"), ("en", "[House ruling]")]
)
def test_the_rules_are_on_the_site_with_their_rulings_marked(client_of, language, mark):
    html = client_of(language=language).get(url("rulebook", "daer")).content.decode()

    assert html.count(f'<strong class="ruling">{mark}') >= 24
    assert re.search('role="img" aria-label="贰柒拾"', html)
    assert "style=" not in html


@pytest.mark.parametrize(("ruling", "mark"), [("penalise", "Penalised"), ("dismiss", "Dismissed")])
def test_a_foul_shows_how_it_was_ruled_on(match, referee, ruling, mark):
    def shown():
        return referee.get(url("replay", match.stream, 1, SPOT[0])).context["slots"]["fouls"]

    hand = hand_of(match, *MISSED_PENG)
    assert "Not penalised" in shown()

    submit(referee, url("foul", match.stream, hand, *SPOT), ruling=ruling)

    assert mark in shown()


def test_a_hand_known_by_its_points_has_the_running_score_and_the_totals(club, stranger):
    match = MatchFactory(club=club, public=True)
    lines = ([3, -1, -1, -1], [-2, 6, -2, -2], [9, -3, -3, -3])
    record(match, *({"type": "result", "deltas": deltas} for deltas in lines))

    page = stranger.get(url("replay", match.stream, 2))

    names = page.context["names"]
    due = f"This hand So far Match total {names[0]} −2 +1 +10 {names[1]} +6 +5 +2"
    assert due in text_of(page)


def test_a_finished_hand_is_made_once_and_a_correction_reaches_it(public, referee, stranger):
    address = url("replay", public.stream, 1)
    first = stranger.get(address)
    again = stranger.get(address, headers={"If-None-Match": first["ETag"]})
    assert (again.status_code, again.context) == (304, None)
    # A referee's page is their own, but its frames are the same ones.
    assert (
        referee.get(address).context["script_data"]["frames"]
        is (first.context["script_data"]["frames"])
    )

    hand = recorded_hands(public)[0].id
    points = {"type": "result", "deltas": [-77, 77, 0, 0]}
    correct_points(system(), public.stream, hand, points, "A slip")

    corrected = stranger.get(address, headers={"If-None-Match": first["ETag"]})
    assert "+77" in text_of(corrected)


def test_an_erased_name_leaves_a_kept_replay(public, owner, stranger):
    address = url("replay", public.stream, 1)
    name = stranger.get(address).context["names"][1]

    submit(owner, url("erase_member", public.club, public.people[1]), name=name)

    page = stranger.get(address)
    assert name not in page.content.decode() + "".join(page.context["script_data"]["pieces"])
