import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from clubs.access.permissions import actor_of
from clubs.accounts import invitations
from clubs.models import Account, Club
from ledger import jobs
from ledger.store import new_key
from paiju.backups import folder, restoring, saving, schedule
from paiju.backups import jobs as backup_jobs
from paiju.backups.writes import write_marker
from tests.factories import AccountFactory, ClubFactory
from tests.web import api, submit, text_of, url


@pytest.fixture
def name(administrator, club):
    backup_jobs.make_backup(folder.Reason.DAILY)
    return folder.backups_in()[0].path.stem


@pytest.fixture
def laptop(data, monkeypatch, settings):
    settings.LISTENS_ON = "127.0.0.1"
    monkeypatch.setattr(schedule, "running", schedule.Schedule(lambda line: None))


def upload(content):
    return SimpleUploadedFile("备份 (1).paiju-backup", content)


def downloaded(client, address):
    return b"".join(client.get(address).streaming_content)


def test_backing_up_downloading_and_restoring_the_file(administrator, club, owner):
    submit(administrator, url("back_up"))
    jobs.start_due_jobs()
    assert "Backed up" in text_of(administrator.get(url("backups")))
    (backup,) = folder.backups_in()
    content = downloaded(administrator, url("download_backup", backup.path.stem))
    ClubFactory()

    unasked = administrator.post(url("restore_upload"), {"key": new_key(), "file": upload(content)})
    assert (unasked.status_code, Club.objects.count()) == (400, 2)
    sent = {"key": new_key(), "file": upload(content), "replace": "on"}
    page = administrator.post(url("restore_upload"), sent, follow=True)

    assert list(Club.objects.all()) == [club]
    assert page.redirect_chain == [(url("sign_in"), 302)]
    assert "What was here is kept in" in text_of(page)
    assert owner.get(url("members", club.id)).status_code == 302


def test_restoring_one_from_the_list(administrator, name, club):
    ClubFactory()
    assert "Daily" in text_of(administrator.get(url("restore_stored", name)))

    administrator.post(url("restore_stored", name), {"key": new_key(), "replace": "on"})

    assert list(Club.objects.all()) == [club]


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"PK\x03\x04 and no more", "cut short"), (b"text", "not a Paiju"), (b"x" * 101, "larger")],
)
def test_a_bad_upload_is_explained(administrator, club, monkeypatch, content, cause):
    monkeypatch.setattr(restoring, "LARGEST_UPLOAD", 100)

    page = administrator.post(
        url("restore_upload"), {"key": new_key(), "file": upload(content), "replace": "on"}
    )

    assert (page.status_code, cause in text_of(page)) == (400, True)
    assert administrator.get(url("backups")).status_code == 200


def test_a_backup_without_an_administrator_leads_to_making_one(data, club, client_of, tmp_path):
    saving.back_up(tmp_path / "file")
    address = url("restore_first", invitations.invite_administrator())
    sent = {"key": new_key(), "file": upload((tmp_path / "file").read_bytes()), "replace": "on"}

    page = client_of().post(address, sent, follow=True)

    assert "Create the administrator" in text_of(page)
    assert client_of().get(address).status_code == 410


def test_choosing_a_stick(administrator, name, laptop, tmp_path):
    missing = administrator.post(url("backups"), {"key": new_key(), "folder": tmp_path / "stick"})
    assert (missing.status_code, "is not there" in text_of(missing)) == (400, True)
    (tmp_path / "stick").mkdir()

    page = administrator.post(
        url("backups"), {"key": new_key(), "folder": tmp_path / "stick"}, follow=True
    )

    assert "Each new backup is copied to" in text_of(page)
    assert [copy.stem for copy in tmp_path.glob("stick/*/*.paiju-backup")] == [name]
    (tmp_path / "stick").rename(tmp_path / "away")
    schedule.running.check(write_marker())
    assert "Is its USB stick in?" in text_of(administrator.get(url("home")))


def test_on_a_server_no_folder_can_be_chosen(administrator, tmp_path):
    page = administrator.post(url("backups"), {"key": new_key(), "folder": tmp_path})

    assert "USB" not in text_of(page)
    assert [path.name for path in tmp_path.iterdir()] == ["data"]


def test_every_process_shows_the_schedules_problem(administrator, club, monkeypatch):
    folder.local_folder().write_text("a file where the folder should be")
    working, waiting = schedule.Schedule(print), schedule.Schedule(print)
    monkeypatch.setattr(schedule, "running", waiting)

    working.check(write_marker())

    assert "No backup could be made" in text_of(administrator.get(url("home")))
    assert "backs up by itself" in text_of(administrator.get(url("backups")))


def test_the_api(administrator, club):
    assert api(administrator, "POST", "backups/").status_code == 202
    jobs.start_due_jobs()
    (listed,) = api(administrator, "GET", "backups/").json()
    one = f"backups/{listed['name']}"
    AccountFactory(username="later")

    assert len(downloaded(administrator, f"/api/v1/{one}/file/")) == listed["size"]
    refused = api(administrator, "POST", f"{one}/restore/", {"replace": False})
    assert refused.json()["code"] == "not_empty"
    assert api(administrator, "GET", "backups/no-such/file/").status_code == 404
    assert api(administrator, "POST", f"{one}/restore/", {"replace": True}).status_code == 200
    assert not Account.objects.filter(username="later").exists()


def test_only_the_administrator_may(name, club, owner, stranger):
    referees_link = invitations.invite(actor_of(club.owner), club.id, "referee")
    asked = [
        *(("GET", url(page)) for page in ("backups", "restore_upload")),
        *(("POST", url(page)) for page in ("backups", "back_up", "restore_upload")),
        ("GET", url("download_backup", name)),
        ("POST", url("restore_stored", name)),
        ("POST", url("restore_first", referees_link)),
        *((method, "/api/v1/backups/") for method in ("GET", "POST")),
        ("GET", f"/api/v1/backups/{name}/file/"),
        ("POST", f"/api/v1/backups/{name}/restore/"),
    ]

    for method, address in asked:
        assert owner.generic(method, address).status_code == 403
        answer = stranger.generic(method, address)
        assert answer.status_code == 403 or answer.url.startswith(url("sign_in"))
