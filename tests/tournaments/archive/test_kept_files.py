import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from django.conf import settings
from django.db import connection
from django.test import Client

from clubs.members.commands import save_members
from clubs.models import Person
from clubs.privacy.erasing import erase
from paiju.backups import folder, jobs, restoring
from tests.factories import ClubFactory, system
from tests.tournaments.archive.archives import Forgery, played_tournament, send
from tests.web import api, url
from tournaments.archive import views
from tournaments.setup import commands as setup


@pytest.fixture
def made(monkeypatch):
    """One item for each time that an archive is built."""
    found, export = [], views.export_archive
    monkeypatch.setattr(views, "export_archive", lambda *given: found.append(1) or export(*given))
    return found


@pytest.fixture
def tournament(club):
    return played_tournament(club)


def download(client, tournament, **headers):
    return client.get(url("download_archive", tournament.stream), headers=headers)


def names_in(client, tournament):
    return Forgery(download(client, tournament).getvalue()).manifest["words"]["people"].values()


def kept(tournament):
    return list(Path(settings.DATA).glob(f"kept/*/{tournament}/*"))


def rename(club, old, new):
    save_members(system(), club.id, [{"person": Person.objects.get(name=old).id, "name": new}])


def test_visitors_who_come_at_once_share_one_build(committing_db, made):
    tournament, together = played_tournament(ClubFactory()), threading.Barrier(8)

    def visit(_):
        together.wait()
        answer = download(Client(), tournament)
        content = answer.getvalue()
        connection.close()
        return answer["ETag"], content

    with ThreadPoolExecutor(8) as visitors:
        ((etag, content),) = set(visitors.map(visit, range(8)))

    assert (made, kept(tournament.stream)[0].read_bytes()) == ([1], content)
    assert download(Client(), tournament, if_none_match=etag).status_code == 304


def test_a_rename_and_a_correction_reach_the_kept_archive(club, tournament, stranger):
    etag = download(stranger, tournament)["ETag"]

    rename(club, "选手甲", "改名甲")

    assert download(stranger, tournament, if_none_match=etag).status_code == 200
    assert "改名甲" in names_in(stranger, tournament)

    setup.reopen_tournament(system(), tournament.stream, "a wrong sheet")
    assert download(stranger, tournament).status_code == 302
    setup.finish_tournament(system(), tournament.stream)

    manifest = Forgery(download(stranger, tournament).getvalue()).manifest
    assert (manifest["fingerprint"] != tournament.fingerprint, len(kept(tournament.stream))) == (
        True,
        1,
    )


def test_erasing_deletes_the_kept_files(club, tournament, stranger):
    sheet = url("spreadsheet", tournament.stream, "results", "csv")
    assert "选手甲" in names_in(stranger, tournament)
    assert "选手甲" in stranger.get(sheet).getvalue().decode()
    assert len(kept(tournament.stream)) == 2

    erase(system(), club.id, Person.objects.get(name="选手甲").id)

    assert kept(tournament.stream) == []
    assert "选手甲" not in names_in(stranger, tournament)
    assert "选手甲" not in stranger.get(sheet).getvalue().decode()


def test_somebody_erased_during_the_build_is_in_no_file(club, tournament, stranger, monkeypatch):
    export = views.export_archive

    def overtaken(*given):
        monkeypatch.setattr(views, "export_archive", export)
        content = export(*given)
        for person in Person.objects.filter(name="选手甲"):
            erase(system(), club.id, person.id)
        return content

    monkeypatch.setattr(views, "export_archive", overtaken)

    assert "选手甲" not in names_in(stranger, tournament)
    assert len(kept(tournament.stream)) == 1


def test_a_kept_archive_is_not_for_whoever_may_no_longer_read_it(administrator, archive, stranger):
    stream = send(administrator, archive).json()["id"]
    path = f"tournaments/{stream}/archive/"
    api(administrator, "PUT", f"archives/{stream}/", {"public": True})
    etag = api(stranger, "GET", path)["ETag"]

    api(administrator, "PUT", f"archives/{stream}/", {"public": False})

    again = stranger.get(f"/api/v1/{path}", headers={"if-none-match": etag})
    assert (again.status_code in (401, 403, 404), len(kept(stream))) == (True, 1)
    api(administrator, "DELETE", f"archives/{stream}/")
    assert kept(stream) == []


def test_a_restore_reaches_the_kept_archive(committing_db, settings, tmp_path):
    settings.DATA, club = tmp_path, ClubFactory()
    tournament = played_tournament(club)
    jobs.make_backup(folder.Reason.ASKED)
    rename(club, "选手甲", "改名甲")
    assert "改名甲" in names_in(Client(), tournament)

    restoring.restore_stored(folder.newest(), replace=True)

    assert kept(tournament.stream) == []
    assert "改名甲" not in names_in(Client(), tournament)


def test_each_language_has_its_own_kept_spreadsheet(tournament, client_of):
    sheet = url("spreadsheet", tournament.stream, "standings", "csv")

    english, chinese = (client_of(language=each).get(sheet) for each in ("en", "zh-hans"))

    assert english["ETag"] != chinese["ETag"]
    assert ("Rank" in english.getvalue().decode(), "名次" in chinese.getvalue().decode()) == (
        True,
        True,
    )
