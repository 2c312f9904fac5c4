"""The ratings job."""

import random

import pytest

from clubs.members.merging import merge, undo_merge
from gameplay.desk.seats import mend_seats
from gameplay.matches import commands
from gameplay.matches.corrections import correct_points
from gameplay.matches.queries import hands_of
from ledger import jobs, maintenance
from ledger.models import Job
from ledger.progress import quietly
from ledger.rebuilding import rebuild
from scoring.ratings import updating
from scoring.ratings.method import Skill, after_match
from scoring.ratings.models import PendingUpdate, PlayerResult
from tests.factories import (
    ClubFactory,
    TournamentFactory,
    add_members,
    derived_rows,
    record,
    state,
    system,
)
from tests.scoring.evenings import on_day, play, skills, start
from tests.tournaments import days
from tournaments.entries import commands as entries


@pytest.fixture
def people(club):
    return add_members(club, 6)


@pytest.fixture
def history(club, people):
    """Twelve matches on four times, entered out of order."""
    chance = random.Random(1)
    matches = []
    for number in range(12):
        totals = [chance.randint(-2, 2) for _ in range(chance.randint(1, 3))]
        seated = chance.sample(people, len(totals) + 1)
        matches.append(play(club, seated, *totals, -sum(totals), at=on_day(4 - number % 4)))
    skills()
    return sorted(matches, key=lambda match: match.played_at)


def by_hand(matches, alias=None):
    found = {}
    for match in matches:
        match.refresh_from_db()
        people = [(alias or {}).get(person, person) for person in match.people]
        after = after_match([found.get(person, Skill()) for person in people], match.totals)
        found.update(zip(people, after, strict=True))
    return found


def correct(match):
    deltas = [-9 * (len(match.seats) - 1)] + [9] * (len(match.seats) - 1)
    result = {"type": "result", "deltas": deltas}
    correct_points(system(), match.stream, hands_of(match).get().id, result, "misread")


def test_matches_count_in_order_of_time_played_then_of_entry(history):
    assert skills() == by_hand(history)


def test_a_correction_recomputes_what_follows_it_as_a_job(history):
    before = skills()
    correct(history[4])

    jobs.start_due_jobs()
    jobs.start_due_jobs()

    job = Job.objects.get()
    assert (job.kind, job.state, job.result) == ("ratings", "done", {"matches": 8})
    assert before != skills() == by_hand(history)


def test_a_new_match_costs_only_itself(club, people, history):
    newest = play(club, people[:2], 1, -1)

    assert updating.update_all(quietly) == {"matches": 1}
    assert skills() == by_hand([*history, newest])


def test_a_match_counts_only_while_it_is_confirmed(club, people, history):
    record(start(club, people[:2]), {"type": "result", "deltas": [1, -1]})
    commands.reopen_match(system(), history[2].stream, "a doubt")
    assert skills() == by_hand(history[:2] + history[3:])

    commands.confirm_match(system(), history[2].stream)
    assert skills() == by_hand(history)


def test_mended_seats_move_the_result(history):
    before, match = skills(), next(each for each in history if each.totals[0] != each.totals[-1])

    mend_seats(system(), match.stream, match.people[0], match.people[-1], [], "swapped")

    assert before != skills() == by_hand(history)


def test_a_merge_joins_two_histories_and_its_undoing_parts_them(club, people, history):
    (twin,) = add_members(club, 1)
    matches = [*history, play(club, [twin, people[1]], 1, -1)]

    merge(system(), club.id, people[0], twin)
    assert skills() == by_hand(matches, {twin: people[0]})

    undo_merge(system(), club.id, people[0], twin)
    assert skills() == by_hand(matches)


def test_a_change_while_the_job_reads_is_not_lost(history, monkeypatch):
    waiting = [history[0]]

    def interrupted(*arguments):
        if waiting:
            correct(waiting.pop())
        return after_match(*arguments)

    monkeypatch.setattr(updating, "after_match", interrupted)
    correct(history[6])
    jobs.start_due_jobs()

    assert (waiting, PendingUpdate.objects.exists()) == ([], False)
    assert skills() == by_hand(history)


def test_of_two_runs_at_once_the_slower_writes_nothing(history, monkeypatch):
    def overtaken(*arguments):
        monkeypatch.undo()
        correct(history[7])
        jobs.catch_up()
        return after_match(*arguments)

    monkeypatch.setattr(updating, "after_match", overtaken)
    correct(history[6])

    assert skills() == by_hand(history)


def test_a_failed_job_keeps_its_marks_and_waits_before_it_is_tried_again(history, monkeypatch):
    monkeypatch.setattr(updating, "after_match", None)
    correct(history[0])
    jobs.start_due_jobs()
    jobs.start_due_jobs()
    monkeypatch.undo()

    assert Job.objects.get().state == "failed"
    assert skills() == by_hand(history)


@pytest.mark.parametrize("at_once", [1, 5, 250])
def test_recomputing_from_the_ledger_gives_the_same_figures(history, monkeypatch, at_once):
    correct(history[3])
    before = derived_rows()
    monkeypatch.setattr(updating, "MATCHES_AT_ONCE", at_once)
    PlayerResult.objects.update(mu=0)

    rebuild(quietly)

    assert not Job.objects.exists()
    assert derived_rows() == before


def test_ratings_are_there_as_soon_as_the_rebuild_command_ends(history):
    maintenance.rebuild(quietly)

    assert PlayerResult.objects.count() == sum(len(match.seats) for match in history)


def test_each_club_and_game_has_its_own_ratings(club, people):
    other = ClubFactory()
    play(club, people[:2], 1, -1, game="dice")
    play(club, people[:2], 1, -1)
    play(other, add_members(other, 2), 1, -1)
    skills()

    assert list(PlayerResult.objects.values_list("matches", flat=True)) == [1] * 6


def test_a_friendly_table_moves_no_rating(club, people):
    play(club, people[:2], 1, -1, at=on_day(1))
    before = skills()
    play(club, people[:2], -5, 5, rated=False)

    assert skills() == before


def test_situation_7_fillers_get_no_rating(club):
    tournament = TournamentFactory(club=club, players=18, short_tables=False)
    for _ in range(2):
        entries.add_filler(system(), tournament.stream)
    days.play(tournament)

    found = skills()

    for entrant in state(tournament).entrants.values():
        assert found[entrant.person].matches == (0 if entrant.filler else 1)
    assert sum(skill.mu for skill in found.values()) == pytest.approx(20 * Skill().mu)


def test_sheets_with_one_time_are_rated_in_order_of_entry(club, people):
    sheets = [play(club, people[:2], *totals, at=on_day(1)) for totals in [(1, -1), (-1, 1)] * 4]

    assert skills() == by_hand(sheets)
