import errno
import threading
from datetime import UTC, datetime, timedelta
from decimal import Decimal
from uuid import uuid4

import pytest
from django.apps import apps
from django.db import IntegrityError, connection, transaction
from django.db.migrations.recorder import MigrationRecorder

from clubs.models import Club
from frame.refusals import Refused
from gameplay.models import Match
from ledger.models import Job, StoredEvent, Stream
from ledger.progress import quietly
from ledger.verification import verify
from paiju.backups import folder, format, saving, tables, upgrading
from tests.factories import ClubFactory, record, system
from tests.paiju.backups.files import contents_of, forge, forge_manifest, restore
from tests.tournaments.public.festivals import picture
from tests.web import url
from tournaments.publicity import pictures
from tournaments.publicity.models import Picture

MOMENT = datetime(2020, 2, 29, 23, 59, 59, 123456, UTC)
SAMPLES = {
    "Binary": b"\0\xff",
    "Boolean": True,
    "Char": "贰'",
    "DateTime": MOMENT,
    "Date": MOMENT.date(),
    "Decimal": Decimal("1.5"),
    "Duration": timedelta(days=1, microseconds=1),
    "Float": 0.1 + 0.2,
    "IPAddress": "::1",
    "Integer": 9999,
    "Auto": 9999,
    "JSON": {"名": [1, None, 0.1]},
    "Slug": "slug",
    "Text": "two\r\nlines",
    "Time": MOMENT.time(),
}
POINTS = {"type": "result", "deltas": [3, -1, -1, -1]}


@pytest.fixture
def file(data, match, tmp_path):
    record(match, POINTS)
    saving.back_up(tmp_path / "file")
    return tmp_path / "file"


def every_row():
    return {
        model._meta.db_table: sorted(map(repr, model._base_manager.values()))
        for model in apps.get_models(include_auto_created=True)
    }


def sample_for(field):
    if field.is_relation:
        other = field.related_model._base_manager.first() or add_a_row(field.related_model)
        return other.pk
    kind = field.get_internal_type()
    if kind == "UUIDField":
        return uuid4()
    return next(value for name, value in SAMPLES.items() if name in kind)


def add_a_row(model):
    row = model(**{field.attname: sample_for(field) for field in model._meta.concrete_fields})
    row.save_base(raw=True, force_insert=True)
    return row


def test_no_table_and_no_column_is_left_out(file):
    with format.reading_path(file) as backup, connection.cursor() as cursor:
        describe = connection.introspection.get_table_description
        in_database = {
            name: sorted(column.name for column in describe(cursor, name))
            for name in connection.introspection.table_names()
            if name not in ("django_migrations", "ledger_feed")
        }
        assert {name: t.columns for name, t in backup.manifest.tables.items()} == in_database


def test_a_row_of_every_table_comes_back_but_no_session(data, match, tmp_path):
    for model in apps.get_models(include_auto_created=True):
        if not model._base_manager.exists():
            add_a_row(model)
    saving.back_up(tmp_path / "file")
    before = every_row()
    ClubFactory()

    restore(tmp_path / "file")

    assert all(before.values())
    left_out = ("django_session", "ledger_usage", "practice_practicetable")
    assert every_row() == before | {table: [] for table in left_out}


def test_play_goes_on_afterwards_and_the_ledger_is_guarded_again(file, match):
    record(match, POINTS)

    restore(file)

    record(match, {"type": "result", "deltas": [0, 0, 1, -1]})
    assert match.totals == [3, -1, 0, -2]
    assert verify(quietly).findings == []
    with pytest.raises(IntegrityError, match="append-only"), transaction.atomic():
        StoredEvent.objects.all().delete()


def test_data_is_replaced_only_when_asked_and_then_it_is_kept(file):
    later = ClubFactory()
    with pytest.raises(Refused, match="already holds data"):
        restore(file, replace=False)
    assert folder.backups_in() == []

    kept = restore(file).replaced
    assert not Club.objects.filter(id=later.id).exists()

    restore(kept)
    assert Club.objects.filter(id=later.id).exists()


def test_a_failure_partway_changes_nothing(file):
    ClubFactory()
    before = every_row()

    def failing(done, total):
        if done == total:
            raise OSError(errno.ENOSPC, "No space left on device")

    with pytest.raises(Refused, match="is full"):
        restore(file, progress=failing)

    assert every_row() == before
    with pytest.raises(IntegrityError, match="append-only"), transaction.atomic():
        StoredEvent.objects.all().delete()


def with_a_later_migration(path):
    forge_manifest(path, lambda old: {"migrations": [*old["migrations"], ["clubs", "9999_later"]]})


def with_a_gap_in_its_migrations(path):
    gap = ["auth", "0002_alter_permission_name_max_length"]
    forge_manifest(path, lambda old: {"migrations": [m for m in old["migrations"] if m != gap]})


def without_a_table(path):
    forge_manifest(path, lambda old: {"tables": {"ledger_event": old["tables"]["ledger_event"]}})


def with_a_changed_score(path):
    forge(path, "tables/ledger_event.jsonl", lambda text: text.replace("[3,-1,", "[4,-2,"))


def with_a_value_of_another_kind(path):
    forge(path, "tables/clubs_account.jsonl", lambda text: text.replace("false", '"perhaps"'))


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (with_a_later_migration, "newer Paiju"),
        (with_a_gap_in_its_migrations, "is damaged"),
        (without_a_table, "is damaged"),
        (with_a_changed_score, "does not match its hash"),
        (with_a_value_of_another_kind, "is damaged"),
    ],
)
def test_a_bad_backup_touches_nothing(file, data, spoil, cause):
    ClubFactory()
    before = every_row()
    spoil(file)

    with pytest.raises(Refused, match=cause):
        restore(file)

    assert every_row() == before
    assert {path.name for path in data.iterdir()} == {"backups.lock", "revocations.json"}


def with_more_of_a_library(old):
    tables = {name: table for name, table in old["tables"].items() if "axes_accesslog" not in name}
    tables["axes_later"] = {"columns": ["id"], "rows": 0}
    return {"migrations": [*old["migrations"], ["axes", "9999_later"]], "tables": tables}


def with_less_of_a_library(old):
    last = max(each for each in old["migrations"] if each[0] == "axes")
    return {"migrations": [each for each in old["migrations"] if each != last]}


@pytest.mark.parametrize("change", [with_more_of_a_library, with_less_of_a_library])
def test_another_version_of_a_library_is_no_other_paiju(file, match, change):
    forge_manifest(file, change)
    record(match, POINTS)

    restore(file)

    assert Match.objects.get().hands == 1


def test_a_database_that_a_newer_library_migrated_is_backed_up_and_restored(file, tmp_path):
    recorder = MigrationRecorder(connection)
    recorder.record_applied("axes", "9999_later")
    try:
        upgrading.upgrade(print)
        saving.back_up(tmp_path / "again")
    finally:
        recorder.record_unapplied("axes", "9999_later")

    assert contents_of(tmp_path / "again")["ledger_event"] == contents_of(file)["ledger_event"]


def test_jobs_that_were_running_start_again_but_not_the_backups_own(data, tmp_path):
    for kind in ("backup", "verify"):
        Job.objects.create(kind=kind, state="running", touched=MOMENT)
    saving.back_up(tmp_path / "file")

    restore(tmp_path / "file")

    assert list(Job.objects.values_list("kind", "state", "touched")) == [("verify", "queued", None)]


def test_tables_record_during_a_backup_which_holds_none_of_that(file, match, tmp_path, monkeypatch):
    def score():
        record(match, POINTS)
        connection.close()

    def rows_after_a_hand(table, using):
        if table.name in ("gameplay_match", "ledger_event", "ledger_stream"):
            scorer = threading.Thread(target=score)
            scorer.start()
            scorer.join()
        return rows(table, using)

    rows = tables.DatabaseTable.rows
    monkeypatch.setattr(tables.DatabaseTable, "rows", rows_after_a_hand)
    length = Stream.objects.get(id=match.stream).length

    saving.back_up(tmp_path / "during")

    assert Match.objects.get().hands == 4
    assert Stream.objects.get(id=match.stream).length > length
    assert contents_of(tmp_path / "during") == contents_of(file)


def test_a_backup_that_fails_leaves_the_one_before_it(file):
    before = file.read_bytes()

    def failing(done, total):
        raise OSError(errno.ENOSPC, "No space left on device")

    with pytest.raises(Refused, match="is full"):
        saving.back_up(file, failing)

    assert file.read_bytes() == before
    assert sorted(path.name for path in file.parent.iterdir()) == ["data", "file"]


def test_a_picture_travels_in_a_backup(data, match, owner, tmp_path):
    address = url("picture", match.tournament, "logo")
    pictures.set_picture(system(), match.tournament, "logo", picture())
    before = owner.get(address).content
    saving.back_up(tmp_path / "file")
    # Not a removal, which a restore would respect.
    Picture.objects.update(content=b"damaged")

    restore(tmp_path / "file")

    assert pictures.picture_response(match.tournament, "logo").content == before
