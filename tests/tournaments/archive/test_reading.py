"""Archives as people save them, and files that are none."""

import io
import zipfile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from frame.jsonlines import MIB
from frame.refusals import Refused
from ledger import archives
from ledger.store import SYSTEM
from tests.tournaments.archive.archives import Forgery, files_in, zipped
from tests.web import submit, text_of, url
from tournaments.archive.format import Archive
from tournaments.archive.importing import import_archive


def by_finder(files):
    extras = {f"__MACOSX/cup/._{name.split('/')[-1]}": b"\0\5\x16\7" for name in files}
    return {f"cup/{name}": text for name, text in files.items()} | extras | {"cup/.DS_Store": b""}


def by_notepad(files):
    return {
        name.replace("/", "\\"): b"\xef\xbb\xbf" + text.replace(b"\n", b"\r\n")
        for name, text in files.items()
    }


@pytest.mark.parametrize("packed_again", [by_finder, by_notepad])
def test_an_archive_that_was_unpacked_and_packed_again_reads_the_same(archive, packed_again):
    data = zipped(packed_again(files_in(archive)))
    assert import_archive(SYSTEM, Archive(data)).outcome == "added"


@pytest.mark.parametrize("data", [b"PK", b"name,unit\n", zipped({"xl/workbook.xml": b"<x/>"})])
def test_another_file_is_refused_on_the_page(administrator, data):
    page = submit(administrator, url("imports"), archive=SimpleUploadedFile("a.zip", data))
    assert page.status_code == 400
    assert "not a whole Paiju archive" in text_of(page)


def test_a_download_that_broke_off_is_refused(archive):
    with pytest.raises(Refused, match="not a whole Paiju archive"):
        Archive(archive[: len(archive) // 2])


@pytest.mark.parametrize(("version", "told"), [(2, "2"), ("1", '"1"')])
def test_another_version_is_refused(archive, version, told):
    forgery = Forgery(archive)
    forgery.manifest["version"] = version
    with pytest.raises(Refused, match=f"version is {told}, and this Paiju reads version 1"):
        Archive(forgery.packed())


def test_a_bomb_is_refused_before_anything_is_unpacked(administrator, monkeypatch):
    bomb = zipped({"manifest.json": b" " * (8 * MIB)})
    monkeypatch.delattr(zipfile.ZipFile, "open")
    answer = administrator.post("/api/v1/archives/", bomb, "application/zip")
    assert answer.status_code == 413
    assert "unpacks to too much" in answer.json()["message"]


def test_a_bomb_that_lies_about_its_size_is_unpacked_no_further():
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as bomb:
        bomb.writestr("manifest.json", b" " * (8 * MIB))
        bomb.filelist[0].file_size = 100
    with pytest.raises(Refused, match="it is damaged"):
        Archive(packed.getvalue())


def test_methods_that_cannot_be_unpacked_by_degrees_are_refused(archive):
    with pytest.raises(Refused, match="other than Deflate"):
        Archive(zipped(files_in(archive), zipfile.ZIP_BZIP2))


def test_two_manifests_are_refused(archive):
    files = files_in(archive)
    with pytest.raises(Refused, match="there twice"):
        Archive(zipped({**files, "other/manifest.json": files["manifest.json"]}))


@pytest.mark.parametrize(
    "limit", ["MOST_FILES", "LARGEST_FILE", "LARGEST_UNPACKED", "LARGEST_ARCHIVE"]
)
def test_each_limit_is_held(archive, monkeypatch, limit):
    monkeypatch.setattr(archives, limit, 3)
    with pytest.raises(Refused) as refusal:
        Archive(archive)
    assert refusal.value.code == "too_large"
