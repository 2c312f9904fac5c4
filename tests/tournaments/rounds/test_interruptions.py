"""Leaving, penalties and changed regulations, at the moments when they do most harm."""

import pytest

from tests.factories import TournamentFactory, draw, state, system
from tests.tournaments.days import correct, play, press, ranks, results, rows, tables
from tests.tournaments.formats.test_stages import cut, drafted
from tests.tournaments.setup.test_setup import amend
from tests.tournaments.standings.test_standings import penalise
from tests.web import accept, text_of, url
from tournaments.entries import commands, withdrawals

THEN_A_FINAL = [{"kind": "swiss"}, {"kind": "final"}]


def test_a_finalist_who_leaves_is_not_champion(club, owner):
    tournament = TournamentFactory(club=club, players=4, table_size=2, stages=THEN_A_FINAL)
    play(tournament)
    cut(tournament)
    draw(tournament)
    top, other = state(tournament).cuts[1].qualifiers

    accept(owner, press(owner, "entry", tournament, "withdraw", top, remedy="short_table"))

    assert list(ranks(tournament).items())[:2] == [(other, 1), (top, 2)]


def test_nobody_who_is_out_takes_a_place_in_a_knockout(club, owner):
    tournament = TournamentFactory(club=club, stages=[{"kind": "knockout", "advance": 2}])
    draw(tournament)
    penalise(owner, tournament, 1, "disqualification")
    accept(owner, press(owner, "entry", tournament, "withdraw", 2, remedy="keep"))
    results(tournament)

    draw(tournament)

    assert sorted(tables(tournament)[0]) == [3, 4, 5, 6]
    assert "Forfeit · Withdrawn" in text_of(owner.get(url("fouls", tournament.stream)))


def test_a_penalty_for_a_round_that_is_never_played_outlasts_the_cut(club, owner):
    tournament = TournamentFactory(
        club=club, stages=[{"kind": "swiss", "rounds": 3}, {"kind": "final"}]
    )
    play(tournament)
    penalise(owner, tournament, 1, "conduct", number=2, match_points=3)
    amend(owner, tournament, stage0_rounds=1)

    cut(tournament)

    assert rows(tournament)[1].tally.match_points == 1
    assert owner.get(url("control", tournament.stream)).context["step"] == "draw"
    assert "Take back the cut" in text_of(amend(owner, tournament, stage1_carry="half"))


def test_a_forfeit_at_a_table_of_two_is_a_walkover_that_everyone_can_see(club, owner, stranger):
    tournament = TournamentFactory(club=club, players=2, table_size=2, public=True)
    draw(tournament)
    penalise(owner, tournament, 1, "forfeit")

    press(owner, "control", tournament, "confirm")

    assert {entry: row.tally.match_points for entry, row in rows(tournament).items()} == {
        2: 2,
        1: 0,
    }
    for page in ("tournament", "leaderboard"):
        assert "Forfeit" in text_of(stranger.get(url(page, tournament.stream)))


def test_a_knockout_under_way_keeps_its_final(club, owner):
    plan = [{"kind": "knockout", "advance": 2}, {"kind": "final"}]
    tournament = TournamentFactory(club=club, players=16, stages=plan)
    draw(tournament)

    assert "sends on can't change" in text_of(amend(owner, tournament, stage1_kind=""))


def test_a_draft_does_not_outlive_its_table_size(club, owner):
    tournament = TournamentFactory(
        club=club, players=12, table_size=3, stages=[{"kind": "schedule"}]
    )
    version = drafted(owner, tournament).version

    amend(owner, tournament, table_size=4, match_points="")

    assert "Draw again" in text_of(
        press(owner, "draft", tournament, "publish", number=1, version=version)
    )
    assert state(tournament).rounds == []


def test_control_says_at_once_that_a_correction_outdated_the_draft(club, owner):
    tournament = TournamentFactory(club=club)
    play(tournament)
    drafted(owner, tournament)
    table = tables(tournament)[0]

    correct(owner, tournament, 1, {min(table): -9, max(table): 9})

    assert "can't be published as it is" in text_of(owner.get(url("control", tournament.stream)))


def test_a_group_that_cannot_fill_a_table_is_named(club, owner):
    plan = [{"kind": "groups", "groups": 2, "rounds": 2}]
    tournament = TournamentFactory(club=club, game="changpai", stages=plan)
    play(tournament)
    withdrawals.withdraw_player(system(), tournament.stream, 1)

    refused = press(owner, "draft", tournament, "draw", number=2, seed="s", again="True")
    commands.add_filler(system(), tournament.stream)
    drafted(owner, tournament, again="True")

    assert (
        "选手04 (4), 选手05 (5), 选手08 (8). On the list of players, add fillers: 1 more"
        in text_of(refused)
    )
    assert [len(match.seats) for match in draw(tournament)] == [4, 4]


def test_a_qualifier_who_leaves_before_the_final_is_mentioned(club, owner):
    tournament = TournamentFactory(club=club, stages=THEN_A_FINAL)
    play(tournament)
    cut(tournament)

    press(owner, "entry", tournament, "withdraw", 1)

    assert "can no longer play: 选手01 (1)" in text_of(owner.get(url("control", tournament.stream)))


def test_rounds_that_were_dropped_are_no_longer_announced(club, owner):
    tournament = TournamentFactory(club=club, stages=[{"kind": "schedule", "rounds": 3}])
    play(tournament)

    amend(owner, tournament, stage0_rounds=2)

    assert text_of(owner.get(url("find_seat", tournament.stream) + "?q=1")).count("Planned") == 1


@pytest.mark.parametrize(("players", "size"), [(64, 2), (50, 4)])
def test_a_large_bracket_is_printed_and_projected_in_sections(club, stranger, players, size):
    plan = [{"kind": "knockout", "table_size": size}]
    tournament = TournamentFactory(club=club, players=players, public=True, stages=plan)
    draw(tournament)

    page = stranger.get(url("bracket", tournament.stream)).context
    slide = stranger.get(url("projector", tournament.stream) + "?only=bracket").context["slide"]

    assert sum(len(sheet.frames) for sheet in page["sheets"]) == len(page["pictures"][0].frames)
    assert all(sheet.width < 800 and sheet.height < 1000 for sheet in page["sheets"])
    assert slide == "bracket"
