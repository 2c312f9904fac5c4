import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from datetime import date, timedelta
from types import SimpleNamespace

import pytest
from django.db import connection
from django.utils import timezone

from clubs.members.commands import change_details
from clubs.models import Club
from frame.refusals import Refused
from gameplay.practice.models import PracticeTable
from paiju.backups import folder, usb_copy
from paiju.backups.schedule import Schedule
from paiju.backups.writes import write_marker
from tests.factories import (
    ClubFactory,
    TournamentFactory,
    add_members,
    draw,
    finish,
    record,
    system,
)
from tests.paiju.backups.files import contents_of


@pytest.fixture
def told():
    return []


@pytest.fixture
def later(data, told, monkeypatch):
    """Lets time pass, has the schedule check, and gives the occasions of any new backups."""
    if connection.vendor == "postgresql":
        # Its own upkeep would count as a write, at a moment of its choosing.
        with connection.cursor() as cursor:
            cursor.execute("ALTER SYSTEM SET autovacuum = off")
            cursor.execute("SELECT pg_reload_conf()")
    schedule = Schedule(lambda line: told.append(line.say()))
    schedule.begin()
    now = timezone.localtime().replace(hour=9)
    monkeypatch.setattr(timezone, "now", lambda: now)

    def check(**passing):
        nonlocal now
        now += timedelta(seconds=3, **passing)
        before = folder.backups_in()
        schedule.check(write_marker())
        return [each.reason for each in folder.backups_in() if each not in before]

    return check


@pytest.fixture
def usb(data, tmp_path):
    (tmp_path / "U 盘").mkdir()
    usb_copy.choose(f' "{tmp_path / "U 盘"}" ')
    return tmp_path / "U 盘"


def names_in(place):
    return [backup.path.name for backup in folder.backups_in(place)]


def test_once_a_day_from_when_there_is_anything_to_keep(later):
    assert later() == []
    ClubFactory()

    assert [later(), later(hours=9), later(days=1)] == [["daily"], [], ["daily"]]


def test_between_rounds_and_during_play(later):
    tournament = TournamentFactory()
    later()

    first, second = draw(tournament)
    assert later() == ["round"]
    finish(first, 3, -1, -1, -1)
    assert [later(), later(minutes=5), later(minutes=5)] == [[], ["play"], []]
    finish(second, 3, -1, -1, -1)
    assert [later(), later()] == [["round"], []]


def test_at_once_after_a_restore(later, club):
    later()
    folder.new_path(folder.Reason.RESTORE).touch()

    assert [later(), later()] == [["play"], []]


def test_a_backup_dated_ahead_by_a_wrong_clock_hides_no_other(later, usb, club):
    later(days=400)

    assert later(days=-400) == ["daily"]

    assert len(names_in(usb_copy.chosen())) == 2


def test_a_missing_stick_is_told_once_and_catches_up_when_it_is_back(later, told, usb, match):
    later()
    assert names_in(usb_copy.chosen()) == names_in(folder.local_folder()) != []
    away = usb.rename(usb.with_name("in a pocket"))
    record(match, {"type": "result", "deltas": [3, -1, -1, -1]})

    assert [later(minutes=5), later()] == [["play"], []]
    assert told == [
        "The newest backup is only on this computer. "
        f"The folder {usb} is not there. Is its USB stick in?"
    ]
    assert not usb.exists()

    away.rename(usb)
    later()
    assert names_in(usb_copy.chosen()) == names_in(folder.local_folder())


def test_a_changed_phone_is_backed_up_though_it_is_no_event(later, club):
    (person,) = add_members(club, 1)
    later()
    change_details(system(), club.id, person, {"phone": "13912345678"})

    assert [later(), later(minutes=5), later(minutes=5)] == [[], ["play"], []]
    assert "13912345678" in str(contents_of(folder.newest().path))


def test_practice_causes_no_backup_and_is_in_none(later, client, club):
    later()
    client.post("/practice/jielong/")

    assert PracticeTable.objects.exists()
    assert [later(), later(minutes=5), later(minutes=5)] == [[], [], []]

    add_members(club, 1)

    assert later() == ["play"]
    assert PracticeTable.objects.get().id not in str(contents_of(folder.newest().path))


def test_a_write_by_another_connection_counts(later, club):
    def rename():
        Club.objects.update(name="新名字")
        connection.close()

    later()
    with ThreadPoolExecutor(1) as other:
        other.submit(rename).result()

    assert later(minutes=5) == ["play"]


def test_another_stick_in_the_same_place_gets_nothing_until_it_is_named(later, told, usb, club):
    later()
    ours = usb.rename(usb.with_name("in a pocket"))
    usb.mkdir()

    assert later(days=1) == ["daily"]
    assert list(usb.iterdir()) == []
    assert "is not the USB stick that was named" in told[0]

    usb_copy.choose(str(usb))
    later()
    assert len(list(usb.glob("*/*.paiju-backup"))) == 1
    shutil.rmtree(usb)
    ours.rename(usb)
    later()
    assert len(list(usb.glob("*/*.paiju-backup"))) == 1


def test_a_stick_that_the_first_release_named_is_known_and_no_other(later, data, club, tmp_path):
    drive = tmp_path / "E"
    named = drive / "paiju-backups-0a1b2c"
    (data / "backup-folder.txt").write_text(str(named))
    drive.mkdir()
    later()
    assert list(drive.iterdir()) == []

    named.mkdir(mode=0o700)
    later()
    assert names_in(named) == names_in(folder.local_folder()) != []
    assert os.name == "nt" or named.stat().st_mode & 0o055 == 0o055

    # That release made the same folder on any stick that it met.
    drive.rename(tmp_path / "in a pocket")
    named.mkdir(parents=True)
    later()
    assert list(named.iterdir()) == []


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such modes")
def test_another_computers_user_can_read_the_stick(later, usb, club):
    later()

    assert {path.stat().st_mode & 0o777 for path in usb.rglob("*")} == {0o755, 0o644}
    assert folder.newest().path.stat().st_mode & 0o777 == 0o600


def test_what_a_killed_process_left_is_cleared(data, usb):
    folder.local_folder().mkdir()
    for place in (data, folder.local_folder(), usb_copy.chosen()):
        (place / ".paiju-unfinished-a").mkdir()
        (place / ".paiju-unfinished-a" / "scratch.sqlite3").touch()
        (place / ".paiju-unfinished-b").touch()

    Schedule(print).check(write_marker())

    assert list(data.parent.rglob(".paiju-unfinished-*")) == []


def test_a_full_stick_is_told(later, told, usb, club, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda folder: SimpleNamespace(free=100))

    assert later() == ["daily"]

    assert told[0].endswith("is full. Make room on it.")
    assert [path.name for path in usb_copy.chosen().iterdir()] == [usb_copy.MARK_FILE]


def test_a_backup_that_cannot_be_written_stays_due(later, told, match):
    folder.local_folder().write_text("a file where the folder should be")
    assert later() == []
    folder.local_folder().unlink()

    assert [later(), later(minutes=1)] == [[], ["round"]]
    assert [line.partition(".")[0] for line in told] == ["No backup could be made"]


def test_choosing_the_same_stick_again_keeps_its_folder(usb):
    chosen = usb_copy.chosen()

    usb_copy.choose(str(usb))
    assert usb_copy.chosen() == chosen
    usb_copy.choose("")
    assert usb_copy.chosen() is None


@pytest.mark.parametrize("typed", ["stick", "~nobody-at-all/x", "/no/such/place", "/" + "长" * 199])
def test_a_folder_that_is_not_there_is_not_chosen(usb, typed):
    with pytest.raises(Refused):
        usb_copy.choose(typed)

    assert usb_copy.chosen().parent == usb


def test_pruning_thins_out_the_past_and_leaves_other_files(tmp_path):
    days = [date(2026, 12, 31) - timedelta(days=n) for n in range(500)]
    names = [
        *(f"paiju-{day}-000001-daily" for day in days),
        *(f"paiju-2026-12-31-10{minute:02}00-play" for minute in range(30)),
        *(f"paiju-2026-12-31-11{minute:02}00-round" for minute in range(30)),
        "paiju-2020-01-01-000000-before-restore",
        "paiju-2026-13-45-000000-daily",
        "决赛",
        "paiju-1970-01-01-000000-daily",
    ]
    paths = [tmp_path / f"{name}.paiju-backup" for name in names]
    for path in paths:
        path.touch()

    # The last was made under a wrong clock.
    folder.prune(paths[-1])

    kept = [path.stem for path in paths if path.exists()]
    month_ends = [day for day in days if (day + timedelta(days=1)).day == 1]
    assert kept == [
        *(f"paiju-{day}-000001-daily" for day in days[1:14] + month_ends[1:12]),
        *names[527:530],
        *names[540:],
    ]
