"""Erasing a person reaches the backups that Paiju keeps."""

import io
import shutil
from uuid import UUID
from zipfile import ZipFile

import pytest

from clubs.members.commands import change_details
from clubs.models import Person, Profile
from clubs.privacy.erasing import erase, mentions_of
from gameplay.models import Match
from ledger.progress import quietly
from ledger.store import SYSTEM
from ledger.verification import verify
from paiju.backups import disks, folder, jobs, usb_copy
from paiju.backups.schedule import Schedule
from paiju.backups.writes import write_marker
from tests.factories import TournamentFactory, accepted, add_members, draw, finish, system
from tests.paiju.backups.files import contents_of, manifest_of, restore
from tests.releases.make import BACKUP, RELEASES
from tests.tournaments.days import play
from tests.web import submit, url
from tournaments.entries import sign_ups
from tournaments.models import SealedName
from tournaments.setup.commands import finish_tournament
from tournaments.team_officials.commands import write_officials
from tournaments.team_officials.models import TeamOfficial

NAME, PHONE = "仇梦蝶", "13912345678"


def holds(file, *words):
    with ZipFile(file) as packed:
        text = "".join(packed.read(name).decode() for name in packed.namelist())
    return any(word in text for word in words or (NAME, PHONE))


def settle(schedule=None):
    schedule = schedule or Schedule(print)
    while schedule.check(write_marker()):
        pass
    return schedule


def restore_on_another_computer(file):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("paiju.backups.revocations.REVOCABLES", {})
        restore(file)


@pytest.fixture
def person(data, club):
    person, friend = add_members(club, 2)
    change_details(system(), club.id, person, {"name": NAME, "phone": PHONE})
    change_details(system(), club.id, friend, {"phone": "13800000000", "extra": {"介绍人": NAME}})
    jobs.make_backup(folder.Reason.ASKED)
    return person


def test_every_kept_backup_and_the_stick_when_it_is_back(person, club, owner, data, tmp_path):
    stick, away = tmp_path / "stick", tmp_path / "away"
    stick.mkdir()
    usb_copy.choose(str(stick))
    schedule, asked = settle(), folder.newest().path
    shutil.copy(asked, asked.with_name("决赛.paiju-backup"))
    shutil.copy(asked, asked.with_name("paiju-2020-01-01-000000-before-restore.paiju-backup"))
    made = manifest_of(asked).made
    stick.rename(away)

    submit(owner, url("erase_member", club.id, person), name=NAME)
    settle(schedule)

    assert [holds(file) for file in data.rglob("*.paiju-backup")] == [False] * 3
    assert [holds(file) for file in away.rglob("*.paiju-backup")] == [True]
    away.rename(stick)
    assert settle(schedule).problem is None
    (copy,) = stick.rglob("*.paiju-backup")
    assert (holds(copy), manifest_of(copy).made) == (False, made)
    restore_on_another_computer(copy)
    assert Person.objects.get(id=person).erased
    assert Profile.objects.get().phone == "13800000000"
    assert verify(quietly).findings == []


def test_a_sign_up_a_leader_and_a_sealed_name_go_too(person, club, owner, data):
    cup = TournamentFactory(club=club, players=2, sign_up=True)
    applicant = sign_ups.sign_up(system(), cup.pk, NAME, "", PHONE)["id"]
    jobs.make_backup(folder.Reason.ASKED)
    accepted(sign_ups.answer_sign_ups, cup.pk, [UUID(str(applicant))], True)
    write_officials(cup, {person: ("合江", "领队")})
    draw(cup)
    for match in Match.objects.all():
        finish(match, 2, -1, -1)
    accepted(finish_tournament, cup.pk)
    assert SealedName.objects.filter(name=NAME).exists()
    jobs.make_backup(folder.Reason.ASKED)
    sealed = folder.newest().path

    submit(owner, url("erase_member", club.id, person), name=NAME)
    settle()

    assert not any(holds(file) for file in data.rglob("*.paiju-backup"))
    restore_on_another_computer(sealed)
    assert not TeamOfficial.objects.exists()
    assert verify(quietly).findings == []


def test_a_backup_is_written_once_and_one_without_the_person_never(data, club):
    jobs.make_backup(folder.Reason.ASKED)
    without = folder.newest().path
    (person,) = add_members(club, 1)
    jobs.make_backup(folder.Reason.ASKED)
    untouched = without.read_bytes()
    erase(system(), club.id, person)
    settle()
    written = [backup.path.read_bytes() for backup in folder.backups_in()]

    settle()

    assert [backup.path.read_bytes() for backup in folder.backups_in()] == written
    assert without.read_bytes() == untouched


def test_a_download_does_not_wait_for_the_schedule(person, club, administrator):
    erase(system(), club.id, person)

    answer = administrator.get(url("download_backup", folder.newest().path.stem))

    assert not holds(io.BytesIO(b"".join(answer.streaming_content)))


def test_a_crash_leaves_the_old_file_whole_and_the_next_start_goes_on(person, club, monkeypatch):
    file = folder.newest().path
    before = file.read_bytes()
    erase(system(), club.id, person)

    def dying(source, target):
        if target == file:
            raise SystemExit
        move(source, target)

    move = disks.durable_move
    monkeypatch.setattr(disks, "durable_move", dying)
    with pytest.raises(SystemExit):
        settle()
    monkeypatch.undo()

    assert file.read_bytes() == before
    settle()
    assert not holds(file)


def test_a_sealed_names_salt_travels_in_a_backup_until_the_name_is_erased(data, club):
    tournament = TournamentFactory(club=club, players=4)
    play(tournament)
    finish_tournament(system(), tournament.stream)
    jobs.make_backup(folder.Reason.ASKED)
    file = folder.newest().path
    erased, kept, *_ = SealedName.objects.all()

    erase(system(), club.id, erased.subject)
    settle()

    assert (holds(file, erased.salt, erased.name), holds(file, kept.salt)) == (False, True)
    restore_on_another_computer(file)
    report = verify(quietly)
    assert (report.findings, len(report.remarks), SealedName.objects.count()) == ([], 1, 3)


def test_a_file_that_cannot_be_rewritten_is_named_and_holds_up_no_other(person, club):
    good = folder.newest().path
    bad = good.with_name("paiju-2020-01-01-000000-daily.paiju-backup")
    bad.write_bytes(good.read_bytes()[:-30])
    erase(system(), club.id, person)

    schedule = settle()

    assert f"{bad} may still hold somebody who was erased" in schedule.problem.say()
    assert not holds(good)
    bad.unlink()
    assert settle(schedule).problem is None


def test_a_database_that_was_set_aside(person, club):
    aside = folder.local_folder() / "paiju-2020-01-01-000000-before-restore" / "paiju.sqlite3"
    aside.parent.mkdir()
    aside.write_bytes(f'\0{NAME}\1{PHONE}\2{{"a": "\\u4ec7\\u68a6\\u8776"}}选手02'.encode())

    erase(system(), club.id, person)

    assert aside.read_bytes() == f'\0{"*" * 9}\1{"*" * 11}\2{{"a": "{"*" * 18}"}}选手02'.encode()


@pytest.mark.parametrize(
    ("release", "stays_its_own"),
    [("0.1.0", True), pytest.param("0.1.0.dev0", False, marks=pytest.mark.slow)],
)
def test_an_earlier_releases_backup(data, release, stays_its_own):
    """Going back after an upgrade needs a backup with that release's tables."""
    original = RELEASES / release / BACKUP
    restore(original)
    folder.local_folder().mkdir(exist_ok=True)
    file = folder.local_folder() / "paiju-2020-01-01-000000-before-upgrade.paiju-backup"
    shutil.copy(original, file)
    member = Profile.objects.get(person__name="赵甲")
    erase(system(), member.club, member.pk)

    assert settle().problem is None

    assert (holds(original, "赵甲"), holds(file, "赵甲"), holds(file, "钱乙")) == (
        True,
        False,
        True,
    )
    assert (manifest_of(file).migrations == manifest_of(original).migrations) == stays_its_own
    was, now = contents_of(original)["ledger_event"], contents_of(file)["ledger_event"]
    assert ["person_erased" in row for row in set(now) - set(was)] == [True]
    assert len(now) == len(was) + 1


def test_a_kept_backup_and_a_restore_repeat_what_was_chosen(data, club):
    person, friend = add_members(club, 2)
    cells = {"住址": "黎明路", "介绍人": "黎明", "备注": "黎明的邻居", "邻座": "黎明 "}
    change_details(system(), club.id, person, {"name": "黎明"})
    change_details(system(), club.id, friend, {"extra": cells})
    jobs.make_backup(folder.Reason.ASKED)
    kept, elsewhere = folder.newest().path, data.parent / "elsewhere"
    shutil.copy(kept, elsewhere)
    change_details(system(), club.id, friend, {"extra": {"邻座": ""}})
    chosen = [e.id for e in mentions_of(SYSTEM, club.id, person) if e.text == "黎明的邻居"]
    erase(system(), club.id, person, chosen)
    settle()

    for bring_back, file in ((restore, elsewhere), (restore_on_another_computer, kept)):
        bring_back(file)
        assert Profile.objects.get().extra == cells | {"备注": "□□的邻居", "邻座": "□□"}
