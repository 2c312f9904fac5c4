"""The pictures as a phone paints them, by plain HTTP."""

import base64
import os
import shutil
from io import BytesIO
from pathlib import Path

import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.conftest import HALL, QUIET
from tests.browser.steps import follow
from tests.factories import ClubFactory, system
from tests.services import Installation
from tests.tournaments.public.festivals import TITLE, festival, play_to_the_end
from tests.tournaments.sharing.scenes import won_hand
from tournaments.entries.commands import enter_guests

LATIN_FONTS = Path("/usr/share/fonts/truetype/dejavu")


def a_festival_and_a_hand():
    club = ClubFactory()
    over = festival(club)
    enter_guests(system(), over.pk, [(name, "") for name in ("𠮷永堃", "刘䶮", "陈喆", "骨直角")])
    play_to_the_end(over)
    # The title's last character is not yet in Unicode, so no font has it.
    match, _ = won_hand(club, title="虚构杯\U0003d000")
    return f"/tournaments/{over.pk}/", f"/matches/{match.pk}/replay/1/"


@pytest.fixture(scope="module")
def hall(tmp_path_factory):
    hosts = {"PAIJU_ALLOWED_HOSTS": f"127.0.0.1,{HALL}"}
    installation = Installation(tmp_path_factory.mktemp("sharing"), **hosts)
    paths = installation.fill(a_festival_and_a_hand)
    with installation.serve() as site:
        yield [site.url.replace("127.0.0.1", HALL) + path for path in paths]


def saved(page):
    """The first picture, as pressing it would save it."""
    kind, data = page.locator(".sharing img").first.get_attribute("src").split(",")
    assert kind == "data:image/png;base64"
    assert len(data) < 1_500_000
    return Image.open(BytesIO(base64.b64decode(data))).convert("RGB")


def scanned(image):
    """After a chat has shrunk it and compressed it."""
    sent = BytesIO()
    image.resize((image.width * 2 // 3, image.height * 2 // 3)).save(sent, "JPEG", quality=60)
    (code,) = zxingcpp.read_barcodes(Image.open(sent))
    return code.text


def test_the_posters_code_opens_the_event(hall, open_page, screenshot):
    phone, friend = open_page(phone=True), open_page(phone=True)
    phone.goto(hall[0])
    follow(phone, "分享海报")

    friend.goto(scanned(saved(phone)))

    expect(friend.get_by_role("heading", level=1)).to_have_text(TITLE)
    expect(phone.get_by_text("长按图片")).to_be_visible()
    assert_accessible(phone)
    screenshot(phone, "share-poster")
    with phone.expect_download() as download:
        follow(phone, "保存图片")
    assert download.value.suggested_filename.endswith("海报.png")
    assert Image.open(Path(download.value.path())).size == saved(phone).size


@pytest.mark.parametrize(
    ("path", "link"), [("leaderboard/", "排名图片"), ("", "光荣榜图片"), ("day/9/", "我的成绩图片")]
)
def test_each_is_one_tap_from_its_subject(hall, open_page, screenshot, path, link):
    phone = open_page(phone=True)
    phone.goto(hall[0] + path)
    screenshot(phone, f"share-before-{link}")

    follow(phone, link)

    assert scanned(saved(phone)).startswith(hall[0])
    expect(phone.locator("[data-lacking]")).to_be_hidden()


def test_a_japanese_phone_paints_the_same_characters(hall, open_page):
    painted = []
    for locale in ("en", "ja-JP"):
        phone = open_page(phone=True, locale=locale)
        phone.context.add_cookies([{"name": "django_language", "value": "en", "url": hall[0]}])
        phone.goto(f"{hall[0]}share/standings/")
        painted.append(saved(phone).tobytes())

    assert painted[0] == painted[1]


@pytest.mark.skipif(not LATIN_FONTS.exists(), reason="apt install fonts-dejavu-core")
def test_the_rarest_characters_need_no_font_on_the_device(hall, chromium, tmp_path):
    fonts = tmp_path / "fonts.conf"
    fonts.write_text(
        f"<fontconfig><dir>{LATIN_FONTS}</dir><cachedir>{tmp_path}</cachedir></fontconfig>"
    )
    with chromium.browser_type.launch(
        executable_path=shutil.which("chromium"),
        args=QUIET,
        env=os.environ | {"FONTCONFIG_FILE": str(fonts)},
    ) as bare:
        page = bare.new_page()
        page.goto(f"{hall[0].replace(HALL, '127.0.0.1')}share/standings/")
        saved(page)

        # Every Chinese device has 䶮, so it is not brought along. 𠮷 is, and so is not listed.
        assert page.locator("[data-lacking] b").text_content() == "䶮"


def test_a_hand_is_shared_from_its_replay_and_a_missing_character_is_told(hall, open_page):
    phone = open_page(phone=True)
    phone.goto(hall[1])

    follow(phone, "本盘图片")

    assert scanned(saved(phone)) == hall[1]
    expect(phone.locator("[data-lacking] b")).to_have_text("\U0003d000")


def test_a_lost_connection_is_told_and_gives_no_half_picture(hall, open_page):
    phone = open_page(phone=True)
    phone.route("**/pictures/logo/*", lambda route: route.abort())

    phone.goto(f"{hall[0]}share/poster/")

    expect(phone.get_by_text("图片未能生成")).to_be_visible()
    expect(phone.locator(".sharing img")).to_have_count(0)
