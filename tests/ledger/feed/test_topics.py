import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection, transaction

from clubs.models import Person
from gameplay.models import HiddenGame, Match
from gameplay.rules.simulation import simulate_hands
from gameplay.topics import DESK, MATCHES, RESULTS, TOURNAMENT
from ledger.feed import triggers
from ledger.feed.topics import SITE, STREAM, topic, version_of, versions_of
from ledger.progress import quietly
from ledger.rebuilding import rebuild
from tests.factories import MatchFactory, TournamentFactory, draw, finish, record
from tournaments import current
from tournaments.models import Title
from tournaments.topics import OFFICE


def moved_by(match, action):
    kinds = (TOURNAMENT, OFFICE, MATCHES, RESULTS, DESK)
    names = {topic(kind, match.tournament): kind for kind in kinds}
    names |= {SITE: SITE, topic(STREAM, match.stream): STREAM}
    before = versions_of(names)
    action()
    return {names[name] for name, now in versions_of(names).items() if now != before[name]}


def test_a_move_writes_nothing_for_the_feed_and_a_deal_leaves_the_results(match):
    deal, move, *_ = next(iter(simulate_hands(match.rules, 1, "seed")))

    assert moved_by(match, lambda: record(match, deal)) == {STREAM, MATCHES, DESK}
    assert moved_by(match, lambda: record(match, move)) == {STREAM}


def test_a_result_moves_its_own_tournament_alone(club, match):
    other = MatchFactory(club=club)

    assert RESULTS in moved_by(match, lambda: finish(match, 3, -1, -1, -1))
    assert moved_by(match, lambda: finish(other, 3, -1, -1, -1)) == set()


def test_plain_rows_move_their_topics_but_only_if_they_change(match):
    person = Person.objects.filter(id=match.people[0])

    assert moved_by(match, lambda: person.update(name="改名")) == {TOURNAMENT, SITE}
    assert moved_by(match, lambda: person.update(name="改名")) == set()
    assert moved_by(match, lambda: Title.objects.update(text="New")) == {TOURNAMENT}


def test_a_table_that_nobody_declared_moves_every_version(match):
    assert moved_by(match, lambda: HiddenGame.objects.create(game="dice")) == {SITE}


def test_what_was_read_in_a_transaction_that_rolled_back_is_not_served(match):
    def title():
        return current.snapshot_of(match.tournament).tournament.title.text

    first = title()
    with transaction.atomic():
        Title.objects.update(text="Never")
        assert title() == "Never"
        transaction.set_rollback(True)

    assert title() == first


def test_a_rebuild_reaches_the_kept_state(match):
    def totals():
        return current.snapshot_of(match.tournament).state.rounds[0].results[0].totals

    Match.objects.update(totals=[9, 9, 9, 9])
    assert totals() == [9, 9, 9, 9]

    rebuild(quietly)

    assert totals() == [0, 0, 0, 0]


def test_migrating_drops_the_triggers_and_then_outdates_every_copy(committing_db, match):
    before = version_of()

    triggers.before_migrating("default", plan=["a migration"])
    assert moved_by(match, lambda: Title.objects.update(text="Unseen")) == set()
    triggers.after_migrating("default")

    assert version_of() != before
    assert moved_by(match, lambda: Title.objects.update(text="Seen")) == {TOURNAMENT}


def test_two_results_of_a_tournament_wait_for_nobody_and_each_is_seen(committing_db):
    if connection.vendor == "sqlite":
        pytest.skip("SQLite has one writer")
    slow, quick = draw(TournamentFactory())
    results, written, go = topic(RESULTS, slow.tournament), threading.Event(), threading.Event()

    def hold():
        with transaction.atomic():
            Match.objects.filter(pk=slow.pk).update(confirmed=True)
            written.set()
            assert go.wait(10)
        connection.close()

    seen = [version_of(results)]
    with ThreadPoolExecutor() as pool:
        held = pool.submit(hold)
        assert written.wait(10)
        Match.objects.filter(pk=quick.pk).update(confirmed=True)
        seen.append(version_of(results))
        go.set()
        held.result()

    assert len({*seen, version_of(results)}) == 3
