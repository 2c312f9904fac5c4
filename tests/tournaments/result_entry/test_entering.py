"""A round's paper sheets, typed into the grid."""

import pytest

from gameplay.matches.queries import hands_of
from gameplay.models import Match
from gameplay.rules.record import read_record
from ledger import store
from tests.factories import MatchFactory, TournamentFactory, draw, record
from tests.gameplay.desk.scenes import DEAL, POINTS, hand_of
from tests.tournaments.result_entry.sheets import row_of, send, stored
from tests.web import api, submit, text_of, url

TOTALS = "9,3,-4,-8"


@pytest.fixture
def grid(match):
    return url("grid", match.tournament, 1)


def confirm_complete_tables(client, match):
    submit(client, url("control", match.tournament), form="confirm")
    return Match.objects.get(stream=match.stream).confirmed


def test_totals_make_a_complete_match(match, referee, grid):
    assert send(referee, grid, match, TOTALS).status_code == 200

    assert match.planned_hands > 1
    assert "Totals entered" in text_of(referee.get(url("match", match.stream)))
    assert confirm_complete_tables(referee, match)
    assert row_of(referee, grid, match)["locked"] == "Confirmed"


def test_hand_by_hand_a_match_is_complete_with_its_last_hand(club, referee):
    match = MatchFactory(club=club, hands=2)
    grid = url("grid", match.tournament, 1)

    send(referee, grid, match, TOTALS, ",,,", by_hand="on")
    assert not confirm_complete_tables(referee, match)
    send(referee, grid, match, TOTALS, "0,,,", by_hand="on")
    assert confirm_complete_tables(referee, match)
    assert stored(match) == [[9, 3, -4, -8], [0, 0, 0, 0]]


def test_points_are_read_as_a_chinese_keyboard_types_them(match, referee, grid):
    send(referee, grid, match, "＋１２, ,－４,——8", "负1,−1,2,", by_hand="on")

    assert stored(match) == [[12, 0, -4, -8], [-1, -1, 2, 0]]


@pytest.mark.parametrize(
    ("lines", "by_hand", "cause"),
    [
        (["9,3,-4,8"], "", "must add up to 0, but add up to 16"),
        (["1,-1,,", "9,3,-4,8"], "on", "Hand 2. The points must add up to 0"),
        (["9,3,-4,8o"], "", "“8o”: Enter a whole number"),
        (["9" * 5000 + ",,,"], "", "Enter a whole number"),
        (["1,-1"], "", "each of the 4 seats"),
        ([TOTALS, TOTALS], "", "Totals are one line"),
        ([TOTALS] * 501, "on", "at most 500 hands"),
    ],
)
def test_a_bad_sheet_is_refused_whole(match, referee, grid, lines, by_hand, cause):
    answer = send(referee, grid, match, *lines, by_hand=by_hand)

    assert (answer.status_code, stored(match)) == (400, [])
    assert cause in answer.json()["refusal"]


def test_a_sheet_sent_twice_counts_once_even_after_a_correction(match, referee, grid):
    first = {"seen": row_of(referee, grid, match)["version"], "key": "once"}
    saved = send(referee, grid, match, TOTALS, **first).json()["saved"]
    send(referee, grid, match, "1,-1,,")

    assert send(referee, grid, match, TOTALS, **first).json()["saved"] == saved
    assert stored(match) == [[1, -1, 0, 0]]


def test_a_typist_is_shown_what_another_saved_first(match, referee, owner, grid):
    seen = row_of(referee, grid, match)["version"]
    send(owner, grid, match, TOTALS)
    length = store.length_of(match.stream)

    assert send(referee, grid, match, TOTALS, seen=seen).status_code == 200
    other = send(referee, grid, match, "1,-1,,", seen=seen)
    assert (other.status_code, other.json()["row"]["lines"]) == (409, [[9, 3, -4, -8]])
    assert store.length_of(match.stream) == length


def test_a_row_is_corrected_line_by_line_or_cleared(match, referee, grid):
    def facts_since(length):
        return [event.fact.type for event in store.read(match.stream, length + 1)]

    send(referee, grid, match, TOTALS)
    send(referee, grid, match, "1,-1,,", "2,-2,,", "3,-3,,", by_hand="on")
    assert not Match.objects.get(stream=match.stream).has_its_hands
    length = store.length_of(match.stream)
    send(referee, grid, match, "1,-1,,", "2,,-2,", by_hand="on")
    assert facts_since(length) == ["match.hand_replaced", "match.hand_judged", "match.hand_voided"]
    send(referee, grid, match, TOTALS)
    assert (stored(match), row_of(referee, grid, match)["byHand"]) == ([[9, 3, -4, -8]], False)
    send(referee, grid, match, ",,,")
    assert stored(match) == []
    assert not confirm_complete_tables(referee, match)


@pytest.mark.parametrize("plan", [{"hands": 4}, {"hands": None, "minutes": 50}])
def test_totals_of_a_game_whose_hands_do_not_sum_to_zero(club, referee, plan):
    match = MatchFactory(club=club, game="gupai", options={"style": "changde"}, **plan)
    grid, due = url("grid", match.tournament, 1), 4 * match.rules.game.hand_sum(match.options)

    assert f"add up to {due}," in send(referee, grid, match, f"{due},1,,").json()["refusal"]
    assert send(referee, grid, match, f"{due - 1},1,,").status_code == 200
    downloaded = read_record(referee.get(url("download", match.stream)).content)
    assert downloaded.replay.totals() == [due - 1, 1, 0, 0]
    assert confirm_complete_tables(referee, match)


def test_without_a_script_a_refused_row_keeps_what_was_typed(match, referee, grid):
    fields = {"match": match.stream, "seen": row_of(referee, grid, match)["version"]}

    refused = submit(referee, grid, points=["77", "x", "", ""], **fields)
    assert (refused.status_code, b'value="77"' in refused.content) == (400, True)
    assert "✓ Saved" in text_of(submit(referee, grid, points=TOTALS.split(","), **fields))


def test_a_poll_is_answered_in_the_same_queries_for_any_field(
    club, referee, django_assert_max_num_queries
):
    match = draw(TournamentFactory(club=club, players=80))[0]
    rows = url("grid", match.tournament, 1) + "?rows"

    with django_assert_max_num_queries(10):
        first = referee.get(rows)
    assert len(first.json()) == 20
    assert referee.get(rows, headers={"if-none-match": first["ETag"]}).status_code == 304
    record(match, {"type": "result", "deltas": [1, -1, 0, 0]})
    assert referee.get(rows, headers={"if-none-match": first["ETag"]}).status_code == 200


def test_the_grid_opens_at_the_last_round_if_there_is_one(club, referee):
    tournament = TournamentFactory(club=club)

    assert "No round has been drawn" in text_of(referee.get(url("grid", tournament.stream)))
    draw(tournament)
    assert referee.get(url("grid", tournament.stream)).url == url("grid", tournament.stream, 1)
    assert referee.get(url("grid", tournament.stream, 10**30)).status_code == 404


def test_a_program_enters_a_sheet(match, referee, outsider):
    path = f"matches/{match.stream}/paper-sheet/"
    sheet = api(referee, "GET", path).json() | {"lines": [[9, 3, -4, -8]]}

    assert api(outsider, "PUT", path, sheet).status_code == 403
    assert api(referee, "PUT", path, sheet).status_code == 200
    stale = api(referee, "PUT", path, sheet | {"lines": []})
    assert (stale.status_code, stale.json()["state"]["lines"]) == (409, stored(match))


def test_a_hand_that_was_dealt_and_ended_by_points_shows_as_locked(match, referee, grid):
    record(match, DEAL, POINTS)

    assert "Recorded at the table" in row_of(referee, grid, match)["locked"]
    assert send(referee, grid, match, TOTALS).status_code == 400


def test_a_corrected_hand_shows_as_locked_until_it_is_void(match, referee, grid):
    hand = hand_of(match, POINTS)
    submit(referee, url("correct", match.stream, hand), points0=1, points1=-1, reason="miscopied")
    assert "ruled on" in row_of(referee, grid, match)["locked"]

    submit(referee, url("void", match.stream, hand), reason="another table's")

    assert send(referee, grid, match, TOTALS).status_code == 200


def test_totals_that_are_recorded_again_are_only_a_first_hand(match, referee, grid):
    send(referee, grid, match, TOTALS)
    hand = hands_of(match).get().id
    submit(referee, url("record_again", match.stream, hand), dealer=0, reason="another table's")
    record(match, POINTS)

    assert (match.scored_hands, match.has_its_hands) == (1, False)
