"""SQLite's writers: in order, with shared commits, and each unharmed by the others."""

import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path

import pytest
from django.conf import settings
from django.core.files import locks
from django.db import IntegrityError, OperationalError, connection, transaction

from clubs.tokens.models import Token
from frame.outages import outage_of
from ledger.models import Note
from ledger.sqlite3.process_lock import ProcessLock
from ledger.transactions import atomic_sharing_commit

pytestmark = [
    pytest.mark.usefixtures("committing_db"),
    pytest.mark.skipif(
        "sqlite3" not in settings.DATABASES["default"]["ENGINE"], reason="It is SQLite's queue."
    ),
]


def on_disk():
    """As another process finds it."""
    with closing(sqlite3.connect(connection.settings_dict["NAME"])) as other:
        return [text for (text,) in other.execute("SELECT text FROM ledger_note ORDER BY rowid")]


def queued(*writers):
    """Each in a thread, all waiting in this order before the first has its turn."""

    def run(writer):
        try:
            return writer()
        except Exception as error:
            return error
        finally:
            connection.close()

    with ThreadPoolExecutor(len(writers)) as pool, transaction.atomic():
        results = []
        for writer in writers:
            results.append(pool.submit(run, writer))
            while len(connection.queue) < len(results):
                assert not results[-1].done(), results[-1].result()
                time.sleep(0.001)
    return [each.result() for each in results]


def writing(text, atomic=atomic_sharing_commit, then=lambda: None):
    def write():
        seen = {}
        with atomic():
            Note.objects.create(text=text)
            seen["during"] = on_disk()
            transaction.on_commit(lambda: seen.update(committed=on_disk()))
            then()
        return seen

    return write


def fail():
    raise ZeroDivisionError


def test_writers_of_every_kind_go_in_the_order_in_which_they_came():
    def lone():
        Note.objects.create(text="b")

    queued(writing("a"), lone, writing("c", transaction.atomic), writing("d"))

    assert on_disk() == ["a", "b", "c", "d"]


def test_those_that_wait_together_share_a_commit_and_hear_only_after_it():
    results = queued(*map(writing, "abc"))

    assert results == [{"during": [], "committed": ["a", "b", "c"]}] * 3


@pytest.mark.parametrize("failing", "abc")
def test_a_failure_undoes_only_its_own_writer(failing):
    writers = [writing(each, then=fail) if each == failing else writing(each) for each in "abc"]

    results = dict(zip("abc", queued(*writers), strict=True))

    assert isinstance(results.pop(failing), ZeroDivisionError)
    assert on_disk() == list(results)
    assert all(each["committed"] == list(results) for each in results.values())


def test_a_writer_that_may_be_long_or_fail_at_its_commit_shares_with_nobody():
    def dangle():
        Token.objects.create(account_id=Note().id, name="lost", scope="all", secret_hash="x")

    _, broken, last = queued(writing("a"), writing("b", transaction.atomic, dangle), writing("c"))

    assert isinstance(broken, IntegrityError)
    assert (last["during"], on_disk()) == (["a"], ["a", "c"])


def test_nobody_is_told_of_a_commit_that_the_disk_lost():
    def lose():
        connection.connection.execute("ROLLBACK")

    first, second, _ = queued(writing("a"), writing("b", then=lose), writing("c"))

    assert [outage_of(each).code for each in (first, second)] == ["disk_full"] * 2
    assert on_disk() == ["c"]


@contextmanager
def held_by_another_process():
    with Path(f"{connection.settings_dict['NAME']}-lock").open("ab") as file:
        assert locks.lock(file, locks.LOCK_EX | locks.LOCK_NB)
        yield


@pytest.mark.parametrize(
    "statement", ["DELETE FROM ledger_note", "PRAGMA wal_checkpoint(TRUNCATE)", "VACUUM"]
)
def test_no_write_or_checkpoint_runs_beside_another_processs(statement, monkeypatch):
    monkeypatch.setitem(connection.settings_dict["OPTIONS"], "timeout", 0.02)

    with held_by_another_process(), connection.cursor() as cursor:
        assert not Note.objects.exists()
        with pytest.raises(OperationalError) as refused:
            cursor.execute(statement)

    assert outage_of(refused.value).code == "no_database"
    assert writing("a")()["committed"] == ["a"]


def test_a_writer_that_gives_up_leaves_the_queue(monkeypatch):
    monkeypatch.setitem(connection.settings_dict["OPTIONS"], "timeout", 0.02)

    with ThreadPoolExecutor(1) as pool:
        with transaction.atomic():
            error = pool.submit(writing("a")).exception()
        pool.submit(writing("b")).result()
        pool.submit(lambda: connection.close())

    assert (outage_of(error).code, on_disk()) == ("no_database", ["b"])


def test_a_process_that_writes_again_at_once_lets_a_waiting_one_in():
    name, deadline, order = connection.settings_dict["NAME"], time.monotonic() + 30, []

    def take(lock, who):
        assert lock.acquire(deadline)
        order.append(who)
        lock.release()

    with closing(ProcessLock(name)) as long, closing(ProcessLock(name)) as move:
        long.acquire(deadline)
        with ThreadPoolExecutor(1) as pool, Path(f"{name}-next").open("ab") as next_file:
            pool.submit(take, move, "move")
            while locks.lock(next_file, locks.LOCK_EX | locks.LOCK_NB):
                locks.unlock(next_file)
                time.sleep(0.002)
            long.release()
            take(long, "batch")

    assert order == ["move", "batch"]
