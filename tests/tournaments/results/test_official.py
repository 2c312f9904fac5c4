"""Seasons, ratings, players' pages and exports give the tournament's own result."""

import pytest
from django.utils import timezone

from frame.previews import PreviewRequired
from gameplay.models import Match
from ledger import jobs, projections, store
from ledger.progress import quietly
from ledger.rebuilding import derived_models, rebuild
from scoring.ratings.method import Skill
from scoring.ratings.models import OfficialResult
from tests.factories import TournamentFactory, derived_rows, draw, finish, state, system
from tests.scoring.evenings import skills
from tests.tournaments import days
from tests.tournaments.results.readers import assert_the_results_add_up, exported, season_of
from tests.web import api, text_of, url
from tournaments.entries.commands import add_filler
from tournaments.entries.penalties import lift_penalty, penalise
from tournaments.entries.substitutes import substitute
from tournaments.rounds.commands import cancel_round, confirm_complete_tables
from tournaments.rounds.cuts import make_cut


@pytest.fixture
def table(club):
    """One table that is not played yet, with its entries and people in seat order."""
    tournament = TournamentFactory(club=club, players=4)
    (tournament.match,) = draw(tournament)
    (tournament.entries,) = days.tables(tournament)
    return tournament


def penalty(tournament, entry, kind, number=1, **more):
    return accepting(penalise, tournament.stream, entry, kind, number, "a ruling", **more)[
        "penalty"
    ]


def accepting(command, *args, **more):
    try:
        return command(system(), *args, **more)
    except PreviewRequired as preview:
        return command(system(accepts=preview.token), *args, **more)


def this_season(owner, club):
    found = season_of(owner, club, timezone.localdate().year)
    points = {
        r["person"]["id"]: (r["match_points"], r["hand_points"]) for r in found["leaderboard"]
    }
    return points, {row["person"]["id"] for row in found["attendance"]}


def standings_by_person(tournament):
    return {
        str(row.entrant.person): (str(row.tally.match_points), row.tally.hand_points)
        for row in days.rows(tournament).values()
    }


def test_a_player_who_forfeits_is_last_absent_and_not_rated(club, owner, table):
    people = table.match.people
    penalty(table, table.entries[3], "forfeit")
    finish(table.match, 30, -10, -20, 0)

    points, present = this_season(owner, club)

    assert [points[str(person)][0] for person in people] == ["4", "2", "1", "0"]
    assert points == standings_by_person(table)
    assert present == {*map(str, people[:3])}
    assert skills()[people[3]] == Skill()
    assert [skills()[person].rating for person in people[:3]] == [1564, 1500, 1436]
    (listed,) = api(owner, "GET", f"clubs/{club.id}/players/{people[3]}/matches/").json()["matches"]
    assert (listed["place"], listed["present"], listed["rated"]) == (4, False, False)
    assert "Forfeit" in text_of(owner.get(url("player", club.id, people[3])))
    assert len(api(owner, "GET", f"clubs/{club.id}/ratings/daer/").json()["players"]) == 3


@pytest.mark.parametrize(
    ("kind", "more"),
    [("forfeit", {}), ("lateness", {"minutes": 12}), ("conduct", {"match_points": 3})],
)
def test_they_follow_a_penalty_that_is_given_and_lifted_later(club, owner, table, kind, more):
    finish(table.match, 9, 3, -4, -8)
    season, ratings = this_season(owner, club), skills()

    given = penalty(table, table.entries[0], kind, **more)

    assert season[0] != this_season(owner, club)[0] == standings_by_person(table)
    assert (skills() == ratings) == (kind == "conduct")
    before = derived_rows()
    rebuild(quietly)
    assert derived_rows() == before

    accepting(lift_penalty, table.stream, given, "a mistake")
    assert (this_season(owner, club), skills()) == (season, ratings)


def test_a_walkover_counts_in_the_season_but_rates_nobody(club, owner, table):
    for entry in table.entries[1:]:
        penalty(table, entry, "forfeit")
    confirm_complete_tables(system(), table.stream)

    assert this_season(owner, club) == (standings_by_person(table), {str(table.match.people[0])})
    assert {*skills().values()} == {Skill()}

    accepting(cancel_round, table.stream, 1)
    assert this_season(owner, club) == ({}, set())
    assert not OfficialResult.objects.exists()


@pytest.mark.parametrize("filler", [False, True], ids=["a short table", "a filler"])
def test_a_season_gives_three_players_what_the_tournament_does(club, owner, filler):
    tournament = TournamentFactory(club=club, players=3)
    if filler:
        add_filler(system(), tournament.stream)
    days.play(tournament, strength=lambda entry: entry)

    assert this_season(owner, club)[0] == standings_by_person(tournament)


def test_a_substitute_is_rated_and_the_entry_keeps_the_points(club, owner, table):
    absent = state(table).entrants[table.entries[0]]
    accepting(substitute, table.stream, absent.number, "孙替补", 1, 1)
    finish(table.match, 9, 3, -4, -8)

    assert str(absent.person) not in this_season(owner, club)[1]
    assert absent.person not in skills()
    first = exported(owner, table, "results")[0]
    assert (first["Name"], first["Remarks"]) == ("孙替补", f"Substitute for {absent.name}")
    assert_the_results_add_up(owner, table)


def test_a_penalty_in_a_round_not_played_has_its_row(owner, table):
    finish(table.match, 9, 3, -4, -8)
    penalty(table, table.entries[0], "conduct", 2, match_points=3)

    last = exported(owner, table, "results")[-1]

    assert (last["Round"], last["Match points"], last["Remarks"]) == ("2", "-3", "Conduct")
    assert_the_results_add_up(owner, table)
    draw(table)
    assert_the_results_add_up(owner, table)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ({"kind": "swiss"}, {"kind": "final", "carry": "half"}),
        ({"kind": "schedule"}, {"kind": "knockout", "players": 8, "advance": 2, "carry": "none"}),
        ({"kind": "groups"}, {"kind": "swiss", "rounds": 2, "players": 5, "carry": "all"}),
    ],
    ids=lambda stage: stage["kind"],
)
def test_the_results_add_up_to_the_standings_in_every_format(club, owner, first, second):
    rules = {"stages": [first, second], "short_tables": False, "criteria": ["match_points", "lots"]}
    tournament = TournamentFactory(club=club, players=9, **rules)
    penalty(tournament, 9, "lateness", minutes=5)
    accepting(substitute, tournament.stream, 2, "孙替补", 1, None)
    days.play(tournament)
    assert "Bye" in [row["Table"] for row in exported(owner, tournament, "results")]
    assert_the_results_add_up(owner, tournament)

    make_cut(system(), tournament.stream, 1)
    draw(tournament)
    penalty(tournament, days.tables(tournament)[0][0], "conduct", 2, hand_points=7, match_points=1)
    assert_the_results_add_up(owner, tournament)

    days.results(tournament)
    assert_the_results_add_up(owner, tournament)


def test_a_job_that_runs_in_the_middle_of_a_rebuild_loses_no_result(club):
    tournament = TournamentFactory(club=club, players=8)
    days.play(tournament)
    before = derived_rows()
    streams = [tournament.stream, *Match.objects.values_list("stream", flat=True)]
    for model in derived_models():
        model.objects.filter(stream__in=streams).delete()

    for stream in streams:
        projections.project(stream, store.read(stream))
        jobs.catch_up()

    assert derived_rows() == before
