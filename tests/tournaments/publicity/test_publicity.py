"""Announcements, and uploaded pictures."""

from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import ExifTags, Image
from PIL.PngImagePlugin import PngInfo

from clubs.privacy.erasing import erase
from clubs.privacy.exporting import data_of
from frame.images import LARGEST_PICTURE
from ledger.store import SYSTEM
from tests.factories import TournamentFactory, state, system
from tests.tournaments.public.festivals import festival, picture
from tests.web import api, submit, text_of, url
from tournaments.publicity import announcements


@pytest.fixture
def tournament(club):
    return TournamentFactory(club=club, public=True, players=0)


def upload(client, tournament, data, kind="banner"):
    file = SimpleUploadedFile("photo.jpg", data)
    return submit(client, url("pictures", tournament.pk), form=kind, file=file)


def test_an_announcement_reaches_the_event_and_each_player_until_it_is_removed(
    club, owner, stranger
):
    tournament = festival(club)
    pages = url("event", tournament.pk), url("my_day", tournament.pk, 2)
    assert not any("推迟" in stranger.get(each).text for each in pages)

    submit(owner, url("announcements", tournament.pk), form="post", text="<i>第二轮推迟")

    assert all("<i>第二轮推迟" in text_of(stranger.get(each)) for each in pages)
    newest = api(stranger, "GET", f"tournaments/{tournament.pk}/announcements/").json()[0]
    submit(owner, url("remove_announcement", tournament.pk, newest["id"]))
    assert not any("推迟" in stranger.get(each).text for each in pages)


def test_announcements_have_limits(tournament, owner, monkeypatch):
    monkeypatch.setattr(announcements, "MOST_ANNOUNCEMENTS", 1)
    path = f"tournaments/{tournament.pk}/announcements/"

    answers = [api(owner, "POST", path, {"text": text}).json() for text in ("长" * 301, "一", "二")]

    assert [each.get("code") for each in answers] == ["invalid", None, "too_many_announcements"]
    assert api(owner, "DELETE", f"{path}{answers[1]['id']}/").status_code == 200
    assert api(owner, "GET", path).json() == []


def test_erasing_reaches_an_announcement(club, stranger):
    tournament = festival(club)
    announcements.post_announcement(system(), tournament.pk, "请 孙建国 到裁判台")
    assert "孙建国" in stranger.get(url("event", tournament.pk)).text

    erase(system(), club.id, state(tournament).entrants[3].person)

    assert "孙建国" not in stranger.get(url("event", tournament.pk)).text


def test_a_persons_export_has_the_announcements_that_name_them(club):
    tournament = festival(club)
    announcements.post_announcement(system(), tournament.pk, "请 孙建国 到裁判台")

    named, other = (
        data_of(SYSTEM, club.id, state(tournament).entrants[n].person)["announcements"]
        for n in (3, 4)
    )

    assert ([each["text"] for each in named], other) == (["请 孙建国 到裁判台"], [])


def test_a_phones_photo_is_turned_upright_made_smaller_and_stripped(tournament, owner, stranger):
    exif, photo, saved = Image.Exif(), Image.new("RGB", (2800, 1400), "blue"), BytesIO()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Artist] = 6, "a secret"
    photo.paste("red", (0, 0, 1400, 1400))
    photo.save(saved, "JPEG", exif=exif, comment="a secret", xmp=b"a secret")

    upload(owner, tournament, saved.getvalue() + b"a secret after its end")

    served = stranger.get(url("picture", tournament.pk, "banner"))
    image = Image.open(BytesIO(served.content))
    assert (served["Content-Type"], image.size) == ("image/jpeg", (700, 1400))
    assert image.getpixel((350, 10))[0] > 200, "its left side is now its top"
    assert (b"secret" in served.content, dict(image.getexif())) == (False, {})


@pytest.mark.parametrize(
    ("kind", "mode", "colour", "stored_as", "pixel"),
    [
        ("PNG", "RGBA", (9, 9, 9, 128), "PNG", (9, 9, 9, 128)),
        ("PNG", "RGBA", "white", "JPEG", (255, 255, 255)),
        ("PNG", "I;16", 128 * 256, "JPEG", (128, 128, 128)),
        ("JPEG", "CMYK", (0, 0, 0, 0), "JPEG", (255, 255, 255)),
        ("GIF", "L", 128, "JPEG", (128, 128, 128)),
        ("WEBP", "RGB", "black", "JPEG", (0, 0, 0)),
        ("BMP", "1", 1, "JPEG", (255, 255, 255)),
    ],
)
def test_each_format_is_taken_by_the_api(tournament, owner, kind, mode, colour, stored_as, pixel):
    route, words = f"/api/v1/tournaments/{tournament.pk}/pictures/logo/", PngInfo()
    words.add_text("Author", "a secret")
    data = picture((30, 30), kind, mode, colour, pnginfo=words)

    assert owner.post(route, {"file": SimpleUploadedFile("a", data)}).status_code == 200

    served = owner.get(route, headers={"accept": "image/*"}).content
    image = Image.open(BytesIO(served))
    assert (image.format, image.getpixel((5, 5)), b"secret" in served) == (stored_as, pixel, False)
    assert (owner.delete(route).status_code, owner.get(route).status_code) == (200, 404)


@pytest.mark.parametrize(
    ("make", "told"),
    [
        (lambda: b'<svg xmlns="http://www.w3.org/2000/svg"/>', "is no picture"),
        (lambda: picture((400, 400), "JPEG")[:900], "is damaged"),
        (lambda: picture(kind="TIFF"), "is no picture"),
        (lambda: picture((6000, 5000), mode="1", colour=0), "25 million pixels"),
        (lambda: picture() + bytes(LARGEST_PICTURE), "15 MiB"),
    ],
)
def test_a_bad_picture_is_refused_and_the_old_one_stays(tournament, owner, make, told):
    upload(owner, tournament, picture())
    before = owner.get(url("picture", tournament.pk, "banner")).content

    page = upload(owner, tournament, make())

    assert (page.status_code, told in text_of(page)) == (400, True)
    assert owner.get(url("picture", tournament.pk, "banner")).content == before


def test_a_picture_is_removed_from_its_page(tournament, owner):
    upload(owner, tournament, picture(), "logo")

    submit(owner, url("pictures", tournament.pk), form="remove-logo")

    assert owner.get(url("picture", tournament.pk, "logo")).status_code == 404
