"""A result stays with its player, a code with its table, and coming back undoes a withdrawal."""

import pytest

from gameplay.links.commands import table_paths
from gameplay.models import Match
from ledger.rebuilding import rebuild
from ledger.store import SYSTEM
from ledger.verification import verify
from tests.factories import TournamentFactory, derived_rows, draw, finish, record, state
from tests.gameplay.desk.scenes import playing_official
from tests.tournaments.days import match_of, press, results, rows, tables
from tests.tournaments.result_entry.sheets import send
from tests.web import accept, api, submit, text_of, url

KNOCKOUT = [{"kind": "knockout", "advance": 2}]


def winning(tournament, entry, points=51):
    match, seated = match_of(tournament, entry)
    return match, [points if each == entry else -points // 3 for each in seated]


def type_sheet(client, tournament, entry):
    match, totals = winning(tournament, entry)
    send(client, url("grid", tournament.stream, 1), match, ",".join(map(str, totals)))


def withdraw(client, tournament, entry, remedy):
    return press(client, "entry", tournament, "withdraw", entry, remedy=remedy)


def come_back(client, tournament, entry):
    return accept(client, press(client, "entry", tournament, "return", entry))


def picture(tournament):
    now = state(tournament)
    seats = [match.seats for match in Match.objects.order_by("round", "table")]
    return [each.seating for each in now.rounds], seats, now.entrants, rows(tournament)


@pytest.mark.parametrize("remedy", ["filler", "keep"])
def test_a_typed_sheet_stays_with_its_winner(club, owner, remedy):
    tournament = TournamentFactory(club=club, stages=KNOCKOUT)
    draw(tournament)
    type_sheet(owner, tournament, 1)
    before, path = picture(tournament), f"tournaments/{tournament.stream}/entries/1/withdrawal/"

    assert api(owner, "POST", path, {"remedy": remedy}).status_code == 200
    assert (rows(tournament)[1].tally.hand_points, state(tournament).penalties) == (51, [])
    assert api(owner, "DELETE", path).status_code == 200
    assert picture(tournament) == before


def test_a_knockouts_winner_who_keeps_the_seat_and_comes_back_goes_on(club, owner):
    tournament = TournamentFactory(club=club, stages=KNOCKOUT)
    draw(tournament)
    for entry in map(min, tables(tournament)):
        type_sheet(owner, tournament, entry)

    accept(owner, withdraw(owner, tournament, 1, "keep"))
    press(owner, "control", tournament, "confirm")
    come_back(owner, tournament, 1)
    draw(tournament)

    assert (state(tournament).penalties, 1 in tables(tournament)[0]) == ([], True)


def test_a_page_from_before_the_sheet_was_typed_gives_the_filler_nothing(club, owner):
    tournament = TournamentFactory(club=club)
    draw(tournament)
    type_sheet(owner, tournament, 1)

    withdraw(owner, tournament, 1, "filler")

    now = state(tournament)
    assert (now.entrants[1].withdrawn, now.fillers) == (True, [])
    assert rows(tournament)[1].tally.hand_points == 51


def test_hands_of_an_unfinished_match_stay_too_and_a_program_is_told(club, owner):
    tournament = TournamentFactory(club=club)
    draw(tournament)
    match, deltas = winning(tournament, 1)
    record(match, {"type": "result", "deltas": deltas})
    path, body = f"tournaments/{tournament.stream}/entries/1/withdrawal/", {"remedy": "filler"}

    preview = api(owner, "POST", path, body).json()
    api(owner, "POST", path, body, **{"Paiju-Accepts": preview["token"]})

    assert "still counts for 选手01 (1)" in preview["consequences"][0]
    assert (state(tournament).entrants[1].withdrawn, rows(tournament)[1].tally.hand_points) == (
        True,
        51,
    )


def test_a_forfeit_in_a_knockout_is_shown_first_and_lifted_by_coming_back(club, owner):
    tournament = TournamentFactory(club=club, stages=KNOCKOUT)
    draw(tournament)
    match, deltas = winning(tournament, 1)
    record(match, {"type": "result", "deltas": deltas})

    page = withdraw(owner, tournament, 1, "keep")
    assert ("选手01 (1) forfeits round 1" in text_of(page), state(tournament).penalties) == (
        True,
        [],
    )
    accept(owner, page)
    assert state(tournament).penalties[0].deduction.forfeit
    come_back(owner, tournament, 1)
    results(tournament)
    draw(tournament)

    assert (state(tournament).penalties, 1 in tables(tournament)[0]) == ([], True)


@pytest.mark.parametrize(
    ("remedy", "size"), [("filler", 4), ("short_table", 4), ("short_table", 2), ("redraw", 4)]
)
def test_coming_back_returns_the_seat_and_the_printed_code_still_works(
    club, owner, stranger, remedy, size
):
    tournament = TournamentFactory(club=club, players=2 * size, table_size=size)
    codes = table_paths(SYSTEM, draw(tournament))
    before, code = picture(tournament), codes[match_of(tournament, 1)[0].stream]

    accept(owner, withdraw(owner, tournament, 1, remedy))
    assert picture(tournament) != before
    come_back(owner, tournament, 1)

    assert picture(tournament) == before
    assert stranger.get(code).context["match"] == match_of(tournament, 1)[0]
    stored = derived_rows()
    rebuild(lambda *progress: None)
    assert (derived_rows(), verify(lambda *progress: None).findings) == (stored, [])


def test_a_short_table_keeps_its_printed_code(club, owner, stranger):
    tournament = TournamentFactory(club=club, players=4)
    [code] = table_paths(SYSTEM, draw(tournament)).values()

    withdraw(owner, tournament, 1, "short_table")

    short = Match.objects.get()
    assert (len(short.seats), stranger.get(code).context["match"]) == (3, short)
    assert table_paths(SYSTEM, [short]) == {short.stream: code}


def test_codes_outlast_a_round_that_is_taken_back_and_drawn_again(club, owner, stranger):
    tournament = TournamentFactory(club=club)
    first = draw(tournament)
    codes = table_paths(SYSTEM, first)
    submit(owner, url("revoke_table_link", first[1].stream))

    submit(owner, url("cancel_round", tournament.stream, 1))
    meanwhile = stranger.get(codes[first[0].stream])
    press(owner, "draft", tournament, "draw", number=1, seed="another", again="True")
    again = draw(tournament)

    assert "works again once" in text_of(meanwhile)
    assert stranger.get(codes[first[0].stream]).context["match"] == again[0]
    assert stranger.get(codes[first[1].stream]).status_code == 403


def test_two_who_left_one_table_come_back_to_their_own_chairs(club, owner):
    tournament = TournamentFactory(club=club, players=4)
    draw(tournament)
    [seated] = tables(tournament)

    for entry in seated[:2]:
        withdraw(owner, tournament, entry, "short_table")
    for entry in seated[:2]:
        come_back(owner, tournament, entry)

    assert tables(tournament) == [seated]


def test_what_the_filler_played_does_not_pass_to_whoever_comes_back(club, owner):
    tournament = TournamentFactory(club=club, players=4)
    draw(tournament)
    withdraw(owner, tournament, 1, "filler")
    match, deltas = winning(tournament, 5)
    finish(match, *deltas)

    come_back(owner, tournament, 1)

    assert (rows(tournament)[1].tally.hand_points, 1 in state(tournament).active) == (0, True)


def test_an_organizer_who_plays_cannot_forfeit_a_rival_by_withdrawing_them(club, client_of):
    tournament = TournamentFactory(club=club, stages=KNOCKOUT)
    draw(tournament)
    playing = client_of(playing_official(club, "organizer", state(tournament).entrants[1].person))

    refused = withdraw(playing, tournament, max(match_of(tournament, 1)[1]), "keep")
    own = accept(playing, withdraw(playing, tournament, 1, "keep"))

    assert (refused.status_code, own.status_code) == (403, 200)
    assert [each.entry for each in state(tournament).penalties] == [1]
