"""A volunteer's link enters results, and does nothing else."""

import pytest
from django.core.exceptions import PermissionDenied

from gameplay.links.commands import table_paths
from gameplay.links.models import Link
from gameplay.matches import commands, corrections
from gameplay.matches.queries import hands_of
from gameplay.matches.viewer import Action, viewer_of
from ledger import store
from ledger.store import SYSTEM, CommandContext
from tests.factories import MatchFactory, finish, record, system
from tests.gameplay.rules.daer.scripts import known
from tests.tournaments.result_entry.sheets import row_of, send, stored
from tests.web import api, submit, text_of, url
from tournaments.result_entry import volunteers
from tournaments.result_entry.commands import enter_sheet
from tournaments.rounds.commands import confirm_complete_tables

TOTALS = "9,3,-4,-8"
RESULT = {"type": "result", "deltas": [1, -1, 0, 0]}


@pytest.fixture
def link(match, owner):
    submit(owner, url("volunteers", match.tournament), form="make", name="小王")
    return Link.objects.get(tournament=match.tournament)


@pytest.fixture
def grid(link):
    return url("volunteer_grid", link.token, 1)


def test_a_volunteer_enters_a_sheet_with_no_account(match, link, grid, stranger):
    assert "小王" in text_of(stranger.get(url("volunteer_grid", link.token), follow=True))
    send(stranger, grid, match, TOTALS)

    assert stored(match) == [[9, 3, -4, -8]]
    assert list(store.read(match.stream))[-1].actor == link.actor


def test_the_organizer_sees_each_link_with_its_code(match, link, owner):
    html = owner.get(url("volunteers", match.tournament)).content.decode()

    assert f"http://testserver/v/{link.token}/" in html
    assert html.count('class="qr"') == 1


def test_a_double_click_makes_one_link_and_links_are_limited(match, owner, monkeypatch):
    page = url("volunteers", match.tournament)
    for _ in range(2):
        submit(owner, page, form="make", name="小王", key="once")
    monkeypatch.setattr(volunteers, "MOST_VOLUNTEERS", 1)

    assert "at most 1 volunteers" in text_of(submit(owner, page, form="make", name="小李"))
    assert Link.objects.filter(tournament=match.tournament).count() == 1


def test_a_revoked_link_stops_at_once(match, link, grid, owner, stranger):
    seen = row_of(stranger, grid, match)["version"]
    submit(owner, url("revoke_volunteer", match.tournament, link.id))

    assert "no longer works" in text_of(stranger.get(grid))
    assert send(stranger, grid, match, TOTALS, seen=seen).status_code == 404
    with pytest.raises(PermissionDenied):
        enter_sheet(CommandContext(link.actor), match.stream, [[0] * 4], False, seen)


@pytest.mark.parametrize("who", ["stranger", "outsider", "referee"])
def test_only_an_organizer_keeps_the_links(match, link, request, who):
    client, listed = request.getfixturevalue(who), f"tournaments/{match.tournament}/volunteers/"
    answers = [
        client.get(f"/{listed}"),
        client.post(f"/{listed}", {"form": "make", "name": "x", "key": "k"}),
        client.post(f"/{listed}{link.id}/revoke/", {"key": "k"}),
        api(client, "GET", listed),
        api(client, "POST", listed, {"name": "x"}),
        api(client, "POST", f"{listed}{link.id}/revoke/"),
    ]

    assert {answer.status_code for answer in answers} <= {302, 401, 403}
    assert list(Link.objects.values_list("id", "revoked")) == [(link.id, False)]


@pytest.mark.parametrize("who", ["stranger", "outsider"])
def test_the_referees_grid_is_closed_to_others(club, request, who):
    client, match = request.getfixturevalue(who), MatchFactory(club=club, public=True)
    grid = url("grid", match.tournament, 1)

    assert client.get(f"{grid}?rows").status_code in (302, 403)
    assert send(client, grid, match, TOTALS, seen="x").status_code in (302, 403)


def test_a_program_makes_and_revokes_a_link(match, owner, stranger):
    listed = f"tournaments/{match.tournament}/volunteers/"
    made = api(owner, "POST", listed, {"name": "小王"}).json()

    assert stranger.get(made["path"], follow=True).status_code == 200
    api(owner, "POST", f"{listed}{made['id']}/revoke/")
    assert api(owner, "GET", listed).json() == [made | {"path": None}]


def test_it_has_no_other_power(match, link):
    record(match, RESULT)
    call, hand = CommandContext(link.actor), hands_of(match).get().id
    penalty = {"type": "penalty", "seat": 0, "foul": "burnt_bi"}

    for forbidden in (
        lambda: commands.confirm_match(call, match.stream),
        lambda: confirm_complete_tables(call, match.tournament),
        lambda: commands.record_move(call, match.stream, penalty),
        lambda: commands.void_hand(call, match.stream, hand, "why"),
        lambda: corrections.correct_points(call, match.stream, hand, RESULT, "why"),
        lambda: viewer_of(link.actor, match.stream, Action.SCORE),
        lambda: viewer_of(link.actor, match.stream, Action.READ),
        lambda: volunteers.make_link(call, match.tournament, "another"),
    ):
        with pytest.raises(PermissionDenied):
            forbidden()


def test_it_does_not_reach_another_tournament(club, link, grid, stranger):
    other = MatchFactory(club=club)

    assert send(stranger, grid, other, TOTALS, seen="x").status_code == 404
    with pytest.raises(PermissionDenied):
        enter_sheet(CommandContext(link.actor), other.stream, [[0] * 4], False, "x")


def test_a_tables_link_is_no_volunteers(match, stranger):
    table_paths(SYSTEM, [match])

    assert stranger.get(url("volunteer_grid", Link.objects.get().token)).status_code == 404


def test_it_learns_nothing_of_a_hand_in_progress(match, grid, stranger):
    record(match, {"type": "deal", "dealer": 0})
    with_no_card_known = row_of(stranger, grid, match)
    commands.undo_move(system(), match.stream)
    record(match, *known("0 discard 一; 1 draw 九", {1: "一一"}, seats=4))

    assert row_of(stranger, grid, match) == with_no_card_known


def confirmed(match):
    finish(match, 1, -1, 0, 0)


def reopened(match):
    confirmed(match)
    commands.reopen_match(system(), match.stream, "an appeal")


def in_play(match):
    record(match, {"type": "deal", "dealer": 0})


def dealt_then_entered(match):
    record(match, {"type": "deal", "dealer": 0}, RESULT)


def corrected_by_a_referee(match):
    record(match, RESULT)
    hand = hands_of(match).get().id
    corrections.correct_points(system(), match.stream, hand, {"deltas": [2, -2, 0, 0]}, "misread")


@pytest.mark.parametrize(
    "before", [confirmed, reopened, in_play, dealt_then_entered, corrected_by_a_referee]
)
@pytest.mark.parametrize("typed", [TOTALS, ",,,"])
def test_what_it_can_neither_change_nor_clear(match, grid, stranger, before, typed):
    before(match)
    length = store.length_of(match.stream)

    assert send(stranger, grid, match, typed).status_code == 400
    assert store.length_of(match.stream) == length
