"""What the store promises. The same suite runs on SQLite and on PostgreSQL."""

import hashlib
import threading
from concurrent.futures import ThreadPoolExecutor
from uuid import uuid4

import pytest
from django.core.management import call_command
from django.db import IntegrityError, connection, transaction

from frame.refusals import Refused
from ledger import sql, store
from ledger.chain import GENESIS, EventRow, hash_of
from ledger.events import Fact, decode
from ledger.models import Job, Note, Receipt, StoredEvent, Stream
from ledger.projections import register_projector
from ledger.store import CommandContext, Conflict, execute
from ledger.verification import verify
from tests.services import ROOT
from tests.tampering import drop_triggers

pytestmark = pytest.mark.usefixtures("db")


class Said(Fact, frozen=True):
    type = "probe.said"
    version = 2
    words: object

    @classmethod
    def upcast(cls, version, payload):
        return {"words": payload["word"]}


def project(stream, event):
    if event.fact.words == "unprojectable":
        raise ZeroDivisionError


register_projector("probe", project)


def say(stream, *words, key=None, expected=None):
    ctx = CommandContext("system", key or store.new_key(), expected)

    def decide(ledger):
        ledger.append(stream, *map(Said, words))
        return {"ticket": uuid4()}

    return execute(ctx, stream, words, decide)


def said(stream):
    return [event.fact.words for event in store.read(stream)]


def findings():
    return [(each.stream, each.seq) for each in verify(lambda *_: None).findings if each.damage]


def race(count, work):
    start = threading.Barrier(count)

    def run(number):
        start.wait()
        try:
            return work(number)
        except Conflict as conflict:
            return conflict
        finally:
            connection.close()

    with ThreadPoolExecutor(count) as pool:
        return list(pool.map(run, range(count)))


@pytest.fixture
def stream():
    return uuid4()


def test_events_are_numbered_and_chained(stream):
    say(stream, "a", "b")
    assert say(stream, "c", expected=2)["seq"] == 3

    previous = GENESIS
    for seq, values in enumerate(
        StoredEvent.objects.order_by("seq").values_list(*EventRow._fields[1:]), 1
    ):
        row = EventRow(str(stream), *values)
        assert (row.seq, row.hash) == (seq, hash_of(row, previous))
        previous = row.hash
    assert (said(stream), Stream.objects.get().head) == (["a", "b", "c"], previous)


def test_the_hash_is_the_one_in_the_manual():
    manual = (ROOT / "docs" / "architecture.md").read_text("utf-8")
    text, digest = manual.split("```text\n")[1].split("\n")[:2]
    row = EventRow(
        "00000000-0000-4000-8000-000000000001",
        1,
        "match.move_made",
        1,
        '{"card":"贰"}',
        "system",
        "2026-01-01T00:00:00.000000Z",
        "k1",
    )

    assert hash_of(row, GENESIS) == digest == hashlib.sha256(text.encode()).hexdigest()


def test_a_payload_comes_back_exactly(stream):
    words = ["\0", "贰\u2028'\\", 10**18, {"b": 1, "a": None}]

    say(stream, *words)

    assert (said(stream), findings()) == (words, [])


def test_a_row_found_by_plain_sql_is_the_one_that_the_orm_gives(stream):
    for kind in "壹贰":
        job = Job.objects.create(kind=kind, stream=stream, arguments={"a": [1]})

    found = sql.find(Job, stream=stream, kind="贰")

    assert vars(found) | {"_state": None} == vars(Job.objects.get(id=job.id)) | {"_state": None}
    assert sql.find(Job, stream=uuid4()) is None


def test_commits_are_set_to_be_durable():
    def setting(statement):
        with connection.cursor() as cursor:
            cursor.execute(statement)
            return cursor.fetchone()[0]

    if connection.vendor == "sqlite":
        full = 2
        assert setting("PRAGMA synchronous") == full
        assert setting("PRAGMA fullfsync") == setting("PRAGMA secure_delete") == 1
        assert setting("PRAGMA journal_mode") in ("wal", "truncate")
    else:
        assert setting("SHOW synchronous_commit") == setting("SHOW fsync") == "on"
        assert (
            setting("SELECT source FROM pg_settings WHERE name = 'synchronous_commit'") == "client"
        )


def test_a_payload_may_hold_no_float(stream):
    with pytest.raises(RuntimeError, match="float"):
        say(stream, {"points": 0.5})


def test_a_long_stream_is_read_whole(stream):
    say(stream, *range(4001))

    assert (said(stream), findings()) == (list(range(4001)), [])


def test_a_stale_number_is_a_conflict(stream):
    say(stream, "a", expected=0)

    with pytest.raises(Conflict) as conflict:
        say(stream, "b", expected=0)

    assert (conflict.value.code, conflict.value.length, said(stream)) == ("stale", 1, ["a"])


def test_the_same_key_and_request_gets_the_first_answer(stream):
    first = say(stream, "a", key="k", expected=0)
    say(stream, "b")

    assert say(stream, "a", key="k", expected=0) == first
    assert said(stream) == ["a", "b"]


def test_the_same_key_with_another_request_is_a_conflict(stream):
    say(stream, "a", key="k")

    with pytest.raises(Conflict, match="other content"):
        say(stream, "b", key="k")
    assert say(uuid4(), "b", key="k")["seq"] == 1


@pytest.mark.parametrize("key", ["k" * 129, "two words", "键", "\0"])
def test_a_key_has_limits(stream, key):
    with pytest.raises(Refused, match="idempotency key"):
        say(stream, "a", key=key)


def test_an_append_and_its_projections_commit_together(stream):
    other = uuid4()

    def decide(ledger):
        Note.objects.create(text="beside it")
        ledger.append(other, Said("a"))
        ledger.append(stream, Said("unprojectable"))

    with pytest.raises(ZeroDivisionError):
        execute(CommandContext("system"), stream, None, decide, also=[other])

    assert not any(model.objects.exists() for model in (StoredEvent, Stream, Receipt, Note))


def test_a_command_can_append_only_to_streams_that_it_locked(stream):
    with pytest.raises(RuntimeError, match="did not lock"):
        execute(
            CommandContext("system"), stream, None, lambda ledger: ledger.append(uuid4(), Said("a"))
        )


def test_an_old_payload_is_upcast_and_a_newer_one_refused():
    old = EventRow("s", 1, "probe.said", 1, '{"word":"a"}', "system", "2026-01-01T00:00:00Z", "k")

    assert decode(old).fact == Said("a")
    with pytest.raises(Refused, match="newer Paiju"):
        decode(old._replace(version=3))


@pytest.mark.parametrize("statement", range(3))
def test_the_database_refuses_to_change_an_event(stream, statement):
    say(stream, "a")
    last = {
        "sqlite": "INSERT OR REPLACE INTO ledger_event SELECT * FROM ledger_event",
        "postgresql": "TRUNCATE ledger_event",
    }[connection.vendor]
    change = ["UPDATE ledger_event SET payload = '{}'", "DELETE FROM ledger_event", last][statement]

    with pytest.raises(IntegrityError, match="append-only"), transaction.atomic():
        connection.cursor().execute(change)
    assert said(stream) == ["a"]


def test_every_migrate_installs_the_triggers(committing_db, stream):
    say(stream, "a")
    drop_triggers()

    call_command("migrate", verbosity=0)

    with pytest.raises(IntegrityError, match="append-only"):
        StoredEvent.objects.update(payload="{}")


def test_one_of_many_writers_at_one_number_wins(committing_db, stream):
    answers = race(8, lambda number: say(stream, number, expected=0))

    assert sum(isinstance(answer, Conflict) for answer in answers) == 7
    assert len(said(stream)) == 1


def test_one_request_sent_many_times_at_once_counts_once(committing_db, stream):
    answers = race(8, lambda number: say(stream, "a", key="k", expected=0))

    assert (said(stream), answers) == (["a"], [answers[0]] * 8)


def test_writers_that_expect_nothing_all_get_in(committing_db, stream):
    race(8, lambda number: [say(stream, (number, turn)) for turn in range(5)])

    assert (len(said(stream)), findings()) == (40, [])


def test_commands_that_span_streams_do_not_deadlock(committing_db):
    streams = [uuid4(), uuid4()]

    def both(number):
        first, second = streams[:: 1 if number % 2 else -1]

        def decide(ledger):
            ledger.append(first, Said(number))
            ledger.append(second, Said(number))

        return execute(CommandContext("system"), first, None, decide, also=[second])

    race(8, both)

    assert said(streams[0]) == said(streams[1])
    assert sorted(said(streams[0])) == list(range(8))


class TestVerify:
    @pytest.fixture(autouse=True)
    def three_events(self, db, stream):
        say(stream, "a", "b", "c")
        say(uuid4(), "untouched", "too")
        drop_triggers()

    @pytest.mark.parametrize("column", ["type", "payload", "actor", "time", "key", "hash"])
    def test_one_changed_character(self, stream, column):
        event = StoredEvent.objects.filter(stream=stream, seq=2)
        stored = getattr(event.get(), column)

        event.update(**{column: stored[:-1] + "!"})

        assert findings() == [(str(stream), 2)]

    @pytest.mark.parametrize("change", [{"version": 1}, {"seq": 9}, {"stream": uuid4()}])
    def test_a_changed_number_or_stream(self, stream, change):
        StoredEvent.objects.filter(stream=stream, seq=2).update(**change)

        assert (str(stream), 2) in findings()

    @pytest.mark.parametrize("gone", [[1], [2], [3], [1, 2, 3]])
    def test_removed_events(self, stream, gone):
        StoredEvent.objects.filter(stream=stream, seq__in=gone).delete()

        assert findings() == [(str(stream), gone[0])]

    def test_a_last_event_rewritten_with_a_fresh_hash(self, stream):
        rows = [
            *StoredEvent.objects.filter(stream=stream)
            .order_by("seq")
            .values_list(*EventRow._fields[1:])
        ]
        forged = EventRow(str(stream), *rows[2])._replace(payload='{"words":"x"}')

        StoredEvent.objects.filter(stream=stream, seq=3).update(
            payload=forged.payload, hash=hash_of(forged, rows[1][-1])
        )

        assert findings() == [(str(stream), 3)]

    def test_a_stream_whose_end_was_removed(self, stream):
        Stream.objects.filter(id=stream).delete()

        assert findings() == [(str(stream), 1)]
