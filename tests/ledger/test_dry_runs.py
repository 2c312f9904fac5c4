"""On SQLite a large write is tried on a copy, and the lock is held only to repeat its SQL."""

import threading

import pytest
from django.db import connection, transaction

from clubs.members.commands import add_members
from clubs.models import Profile
from clubs.queries import members_of
from clubs.rosters.importing import QUICK_IMPORT
from frame.phrases import phrase
from frame.refusals import Refused
from ledger import dry_runs, rebuilding, verification
from ledger.dry_runs import DryRuns
from ledger.feed.topics import topic, version_of
from ledger.models import Note
from ledger.progress import quietly
from sheets.files import pasted
from tests.factories import ClubFactory, TournamentFactory, derived_rows, state, system
from tests.tournaments.past_events.standings import enter
from tests.web import api
from tournaments.past_events.commands import TypedStandings, correct_past_event
from tournaments.past_events.models import PastEvent
from tournaments.past_events.reading import standings_from

pytestmark = pytest.mark.usefixtures("committing_db")

NAMES = [f"选手{number}" for number in range(QUICK_IMPORT + 120)]
ROSTER = {"text": "姓名\n" + "\n".join(NAMES)}


@pytest.fixture
def repeated(monkeypatch):
    """The SQL of each dry run that was good."""
    if connection.vendor != "sqlite":
        pytest.skip("PostgreSQL has no lock on the whole database")
    found, repeat = [], dry_runs._repeat
    monkeypatch.setattr(dry_runs, "_repeat", lambda *given: found.append(repeat(*given) or given))
    return found


def by_somebody_else(write):
    def run():
        write()
        connection.close()

    thread = threading.Thread(target=run)
    thread.start()
    thread.join()


def test_others_write_while_the_work_thinks(repeated):
    committed = []

    def work():
        Note.objects.create(text="ours")
        transaction.on_commit(lambda: committed.append(Note.objects.count()))
        by_somebody_else(lambda: Note.objects.create(text="theirs"))
        return "done"

    with DryRuns() as runs:
        assert runs.run(work) == "done"

    assert (len(repeated), committed) == (1, [2])


@pytest.mark.parametrize("disturbed", [1, 2])
def test_work_whose_reading_has_changed_starts_again_and_at_last_takes_the_lock(
    repeated, disturbed
):
    runs_so_far = []

    def work():
        Note.objects.create(text="before reading")
        Note.objects.create(text=f"saw {Note.objects.filter(text='theirs').count()}")
        runs_so_far.append(True)
        if len(runs_so_far) <= disturbed:
            by_somebody_else(lambda: Note.objects.create(text="theirs"))

    with DryRuns() as runs:
        runs.run(work)

    ours = Note.objects.exclude(text="theirs").values_list("text", flat=True)
    assert sorted(ours) == ["before reading", f"saw {disturbed}"]
    assert len(repeated) == 2 - disturbed


def test_work_that_is_refused_writes_nothing():
    def work():
        Note.objects.create(text="half")
        raise Refused("no", phrase("No."))

    with pytest.raises(Refused), DryRuns() as runs:
        runs.run(work)

    assert not Note.objects.exists()


def test_a_large_list_of_members_is_imported_once_and_rebuilt_the_same(
    repeated, client_of, monkeypatch
):
    club = ClubFactory()
    owner, path = client_of(club.owner), f"clubs/{club.id}/members/import/"
    version = version_of(topic("members", club.id))

    first, again = (
        owner.post(f"/api/v1/{path}", ROSTER, "application/json", headers={"idempotency-key": "k"})
        for _ in range(2)
    )
    before = derived_rows()
    monkeypatch.setattr(rebuilding, "LONGEST_LOCK_SECONDS", 0)
    rebuilding.rebuild(quietly)

    assert (first.json()["added"], again.json(), len(repeated)) == (len(NAMES), first.json(), 3)
    assert [each.person.name for each in members_of(club.id)] == NAMES
    assert version_of(topic("members", club.id)) != version
    assert (verification.verify(quietly).sound, derived_rows()) == (True, before)


def test_a_member_added_during_an_import_is_not_added_twice(repeated, client_of, monkeypatch):
    club, run_again = ClubFactory(), dry_runs._run_again

    def after_somebody_else(*given):
        monkeypatch.setattr(dry_runs, "_run_again", run_again)
        add_members(system(), club.id, NAMES[:1])
        run_again(*given)

    monkeypatch.setattr(dry_runs, "_run_again", after_somebody_else)

    answer = api(client_of(club.owner), "POST", f"clubs/{club.id}/members/import/", ROSTER).json()

    assert (answer["matched"], Profile.objects.count()) == (1, len(NAMES))


def test_a_large_list_of_entries_is_tried_on_a_copy_too(repeated, client_of):
    club = ClubFactory()
    tournament = TournamentFactory(club=club, players=0)

    api(client_of(club.owner), "POST", f"tournaments/{tournament.stream}/entries/import/", ROSTER)

    assert (len(repeated), len(state(tournament).entrants)) == (1, len(NAMES))


def test_a_long_past_event_is_entered_and_corrected_by_dry_runs(repeated):
    club = ClubFactory()

    def listed(names):
        return "名次\t姓名\n" + "\n".join(f"{n}\t{name}" for n, name in enumerate(names, 1))

    def stored():
        return list(event.places.order_by("rank").values_list("person__name", flat=True))

    event = PastEvent.objects.get(id=enter(club, listed(NAMES)))
    assert (stored(), len(repeated)) == (NAMES, 1)

    typed = TypedStandings(standings_from(pasted(listed(NAMES[::-1])), {}))
    correct_past_event(system(), event.id, event.title, event.day, event.game, typed)

    assert (stored(), len(repeated)) == (NAMES[::-1], 2)
    assert Profile.objects.filter(club=club.id, person__name__in=NAMES).count() == len(NAMES)
