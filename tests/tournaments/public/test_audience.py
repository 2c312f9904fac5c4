"""Who sees the public pages, what they never hold, and what another website can do with them."""

import re
from collections import Counter

import pytest
from drf_spectacular.generators import SchemaGenerator

from clubs.access.permissions import actor_of
from clubs.administration.commands import set_closed
from clubs.tokens.commands import issue_token
from tests.factories import system
from tests.tournaments.days import play
from tests.tournaments.public.festivals import BORN, NAMES, PHONE, festival, play_to_the_end
from tests.web import text_of, url
from tournaments.setup.commands import amend_tournament

ELSEWHERE = {"origin": "https://town.example"}
PAGES = [
    ("event",),
    ("my_day", 1),
    ("my_certificate", 1),
    ("embedded_standings",),
    ("picture", "logo"),
]
ROUTES = ["event/", "entries/1/day/", "announcements/", "pictures/logo/", "leaderboard/"]


def addresses(tournament):
    pages = [url(name, tournament.pk, *more) for name, *more in PAGES]
    return pages + [f"/api/v1/tournaments/{tournament.pk}/{route}" for route in ROUTES]


@pytest.fixture
def finished(club):
    play_to_the_end(tournament := festival(club))
    return tournament


def make_private(tournament):
    amend_tournament(system(), tournament.pk, "重阳杯", tournament.regulations, False)


@pytest.mark.parametrize("hide", [make_private, lambda each: set_closed(system(), each.club, True)])
def test_a_kept_copy_never_outlives_the_right_to_read_it(finished, stranger, outsider, owner, hide):
    tags = {each: stranger.get(each)["ETag"] for each in addresses(finished)}

    hide(finished)

    for address, tag in tags.items():
        assert owner.get(address).status_code == 200
        for client in (stranger, outsider):
            answer = client.get(address, headers={"if-none-match": tag})
            assert answer.status_code in (302, 403), address
            assert "重阳杯" not in answer.text
    assert "/sign-in/" in stranger.get(url("find_seat", finished.pk)).url
    assert "重阳杯" not in stranger.get(url("home"), {"q": "文化馆"}).text
    assert "重阳杯" not in outsider.get(url("home")).text


def test_each_has_an_etag_and_none_has_a_phone_or_a_birth_year(finished, stranger, owner):
    others = [url("home"), url("tournament", finished.pk), url("find_seat", finished.pk) + "?q=1"]
    stranger.get(url("home"))
    for address in addresses(finished) + others:
        answer = stranger.get(address)
        assert answer.status_code == 200, address
        assert stranger.get(address, headers={"if-none-match": answer["ETag"]}).status_code == 304
        if "/pictures/" not in address:
            for each in (answer, owner.get(address)):
                assert PHONE not in each.text, address
                assert not re.search(rf"(?<![\w.-]){BORN}(?![\w-])", each.text), address


def test_another_origin_reads_what_is_public_and_is_a_stranger_whatever_it_sends(club, owner):
    public, private = (
        f"/api/v1/tournaments/{festival(club, shown).pk}/" for shown in (True, False)
    )
    token = {"authorization": f"Bearer {issue_token(actor_of(club.owner), 'a site', 'all')[1]}"}

    read = owner.get(public + "event/", headers=ELSEWHERE)

    assert (read.status_code, read["Access-Control-Allow-Origin"]) == (200, "*")
    assert "Access-Control-Allow-Credentials" not in read
    assert "origin" in read["Vary"]
    for address in (
        private + "event/",
        public + "sign-ups/",
        public + "particulars/",
        "/api/v1/me/",
    ):
        assert owner.get(address).status_code == 200
        assert owner.get(address, headers=ELSEWHERE).status_code == 403
        assert owner.get(address, headers=ELSEWHERE | token).status_code == 403


def test_another_origin_is_offered_no_write_and_no_page(club, stranger):
    tournament = festival(club)
    route = f"/api/v1/tournaments/{tournament.pk}/sign-ups/"

    asked = stranger.options(route, headers=ELSEWHERE | {"access-control-request-method": "POST"})

    assert asked["Access-Control-Allow-Methods"] == "GET, HEAD"
    assert not re.search("authorization|content-type", asked["Access-Control-Allow-Headers"])
    assert "Access-Control-Allow-Origin" not in stranger.post(route, headers=ELSEWHERE)
    page = stranger.get(url("event", tournament.pk), headers=ELSEWHERE)
    assert "Access-Control-Allow-Origin" not in page


def test_only_the_standings_of_a_public_tournament_may_be_framed(club, owner):
    play(tournament := festival(club))
    embedded = url("embedded_standings", tournament.pk)

    def may_be_framed(address):
        page = owner.get(address)
        allows = "frame-ancestors *" in page["Content-Security-Policy"]
        assert allows == ("X-Frame-Options" not in page)
        return allows

    assert [each for each in addresses(tournament) if may_be_framed(each)] == [embedded]
    page = owner.get(embedded)
    assert f"1 {NAMES[0]} 梅山镇 4 +9" in text_of(page)
    assert not re.search(f"<form|{club.owner.username}", page.text)
    snippet = text_of(owner.get(url("website", tournament.pk)))
    assert f'<iframe src="http://testserver{embedded}"' in snippet
    make_private(tournament)
    assert not may_be_framed(embedded)


def test_no_schema_inherits_its_description(db):
    schemas = SchemaGenerator().get_schema(public=True)["components"]["schemas"]
    described = {
        name.removeprefix("Patched"): each.get("description") for name, each in schemas.items()
    }

    assert [text for text, count in Counter(described.values()).items() if text and count > 1] == []
