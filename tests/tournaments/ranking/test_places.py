"""Who holds a place: not those who played nothing, withdrew, or were disqualified."""

from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from ledger.rebuilding import rebuild
from ledger.verification import verify
from tests.factories import AccountFactory, TournamentFactory, derived_rows, draw, state, system
from tests.tournaments.days import play, press, ranks, results, rows
from tests.tournaments.formats.simulation import Simulation, lowest_number_wins
from tests.web import accept, api, submit, text_of, url
from tournaments.domain import events
from tournaments.entries import commands, penalties
from tournaments.formats.registry import format_of
from tournaments.models import Tournament
from tournaments.ranking.cuts import disputes, shortlist
from tournaments.ranking.standings import standings, team_table

# Made by the first release, so never made again. Entry 1 won a group and was disqualified, and
# entry 16 forfeited their only match.
RELEASED = Path(__file__).with_name("revision-1.paiju.zip")
GROUPS = [{"kind": "groups", "groups": 4}, {"kind": "knockout", "players": 4}]


def quietly(*progress):
    pass


def leaderboard(client, tournament):
    found = api(client, "GET", f"tournaments/{tournament.stream}/leaderboard/").json()
    return {row["entry"]["number"]: row for row in found}


def test_whoever_played_nothing_ranks_after_all_who_played(club, owner):
    tournament = TournamentFactory(club=club, players=10, check_in=True)
    commands.check_in(system(), tournament.stream, [*range(1, 9)])
    play(tournament)
    commands.check_in(system(), tournament.stream, [9, 10])

    page = press(owner, "control", tournament, "finish")

    board = leaderboard(owner, tournament)
    assert [(entry, row["rank"]) for entry, row in board.items()][8:] == [(9, 9), (10, 9)]
    assert (board[9]["parted_by"], board[10]["parted_by"]) == ("played", None)
    assert "Behind on: Having played" in text_of(page)


def test_a_forfeit_is_not_playing_and_a_bye_is_only_until_the_next_round():
    day = Simulation(9, short_tables=False, stages=[{"kind": "swiss", "rounds": 2}])
    first = day.play(lambda entries: [0, 30, -10, -20])
    (resting,), absent = first.byes, first.tables[0].entries[0]
    day.add(events.Penalised(absent, "forfeit", 0, 1, 0, 0, True, None, None))
    order = [row.entrant.number for row in standings(day.state)]
    assert (order.index(resting), order.index(absent)) == (4, 8)

    day.add(events.PlayerWithdrawn(resting))
    day.play()

    assert standings(day.state)[-1].entrant.number == resting


def test_reaching_a_later_stage_without_ever_playing_gives_no_better_rank():
    day = Simulation(5, check_in=True, stages=[{"kind": "swiss"}, {"kind": "swiss"}])
    day.add(events.CheckedIn([1, 2, 3, 4], True))
    day.play()
    day.add(events.PlayerWithdrawn(4))
    day.add(events.CheckedIn([5], True))
    day.play()
    day.add(events.Penalised(5, "forfeit", 0, 2, 0, 0, True, None, None))
    day.cut()
    day.add(events.PlayerWithdrawn(5))
    day.play()

    assert [row.entrant.number for row in standings(day.state)] == [1, 2, 3, 4, 5]


def test_a_disqualified_winner_leaves_the_group_its_places_and_its_share(club, owner):
    tournament = TournamentFactory(club=club, players=16, stages=GROUPS)
    play(tournament)
    fields = {"kind": "disqualification", "round": 1, "reason": "cheating"}
    accept(owner, press(owner, "penalise_player", tournament, "only", 1, **fields))

    board = leaderboard(owner, tournament)
    assert [board[entry]["group"] for entry in (1, 8, 9, 16)] == [None, [1, 1], [1, 2], [1, 3]]
    assert owner.get(url("cut", tournament.stream)).context["ticked"] == {"2", "3", "4", "8"}
    made = api(owner, "POST", f"tournaments/{tournament.stream}/cuts/", {"stage": 1})
    assert made.json()["qualifiers"] == [2, 3, 4, 8]


def test_a_group_whose_winner_withdrew_sends_its_next_player():
    day = Simulation(16, stages=GROUPS)
    day.play()
    day.add(events.PlayerWithdrawn(1))

    assert day.cut() == [2, 3, 4, 8]


def test_a_tie_inside_one_group_costs_no_other_group_its_place():
    day = Simulation(16, stages=GROUPS)
    day.play(lambda e: [20 if n in (1, 8) else -20 for n in e] if 1 in e else lowest_number_wins(e))

    found = shortlist(day.state, 1)

    assert (found.tied, sorted(found.due)) == ([1, 8], [1, 2, 3, 4, 8])


def test_a_disqualification_in_a_later_stage_leaves_the_cut_as_it_was():
    day = Simulation(16, stages=GROUPS)
    day.play()
    day.cut()
    day.disqualify(1, 2)

    assert not disputes(day.state)


def test_a_winner_disqualified_between_knockout_rounds_gives_way_to_the_runner_up():
    day = Simulation(4, stages=[{"kind": "knockout", "table_size": 2}])
    day.play(seeds=[1, 2, 3, 4])
    day.disqualify(1, 2)

    assert format_of(day.state).bracket().due_in(1) == [2, 4]
    assert standings(day.state, 1)[0].entrant.number == 1
    assert sorted(day.play().tables[0].entries) == [2, 4]
    assert not disputes(day.state)


def test_a_team_s_missing_member_counts_as_one_below_the_last_who_has_a_rank(club):
    tournament = TournamentFactory(club=club, players=0, team_method="places")
    guests = [("甲", "梅"), ("乙", "兰"), ("丙", "兰"), ("丁", "梅")]
    commands.enter_guests(system(), tournament.stream, guests)
    play(tournament)
    penalties.penalise(system(), tournament.stream, 4, "disqualification", 1, "cheating")

    assert {row.team: row.total for row in team_table(state(tournament))} == {"梅": 5, "兰": 5}


@pytest.mark.parametrize("way", ["page", "api"])
def test_a_player_who_withdraws_scores_no_bye_until_they_return(club, owner, way):
    tournament = TournamentFactory(club=club, players=5)
    draw(tournament)
    (resting,) = state(tournament).rounds[0].seating.byes
    address = f"tournaments/{tournament.stream}/entries/{resting}/withdrawal/"
    if way == "page":
        press(owner, "entry", tournament, "withdraw", resting)
    else:
        api(owner, "POST", address, {})
    results(tournament)

    row = leaderboard(owner, tournament)[resting]
    assert (row["match_points"], row["byes"], row["rank"]) == ("0", 0, 5)
    before = derived_rows()
    rebuild(quietly)
    assert derived_rows() == before
    api(owner, "DELETE", address)
    assert rows(tournament)[resting].tally.byes == 1


def test_a_bye_in_a_round_that_is_over_stays(club, owner):
    tournament = TournamentFactory(club=club, players=5)
    play(tournament)
    (resting,) = state(tournament).rounds[0].seating.byes

    press(owner, "entry", tournament, "withdraw", resting)

    assert state(tournament).entrants[resting].withdrawn
    assert rows(tournament)[resting].tally.byes == 1


def test_a_tournament_finished_under_the_first_release_keeps_its_standings(db, client_of):
    upload = SimpleUploadedFile("cup.paiju.zip", RELEASED.read_bytes())
    page = submit(client_of(AccountFactory(is_administrator=True)), url("imports"), archive=upload)
    rebuild(quietly)

    tournament = Tournament.objects.get()
    assert "passed its checks" in text_of(page)
    assert tournament.fingerprint.startswith("feb5236d69ada9f9")
    assert [*ranks(tournament).values()] == [1, 2, 3, 4, 5, 5, 7, 8, 9, 9, 9, 12, 12, 12, 12, None]
    assert rows(tournament)[15].group == (1, 4)
    assert not verify(quietly).findings
    # Had it still been running, it would follow today's rules.
    Tournament.objects.update(fingerprint="")
    assert (ranks(tournament)[16], rows(tournament)[15].group) == (15, (1, 3))


def test_reopening_under_newer_rules_shows_the_ranks_that_move(club, owner):
    tournament = TournamentFactory(club=club, players=5, check_in=True)
    commands.check_in(system(), tournament.stream, [1, 2, 3, 4])
    play(tournament)
    commands.check_in(system(), tournament.stream, [5])
    press(owner, "control", tournament, "finish")
    Tournament.objects.update(sealed_revision=1)

    page = press(owner, "reopen_tournament", tournament, "only", reason="a slip")

    assert "选手05 (5): from rank 4 to rank 5" in text_of(page)
    accept(owner, page)
    assert ranks(tournament)[5] == 5
