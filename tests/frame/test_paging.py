"""The one pager, through a club's ratings and a tournament's players."""

import re

from ledger import jobs
from tests.factories import TournamentFactory, draw, finish
from tests.web import api, text_of, url
from tournaments.entries import views


def test_the_ratings_come_a_page_at_a_time(club, owner):
    for match in draw(TournamentFactory(club=club, players=104, hands=1)):
        finish(match, 6, 1, -3, -4)
    jobs.catch_up()
    path = f"clubs/{club.id}/ratings/daer/"

    def shown(page):
        text = owner.get(url("ratings", club.id), {"page": page}).text
        return re.findall(r"/players/([\w-]+)/", text)

    def listed(query):
        return [each["person"]["id"] for each in api(owner, "GET", path + query).json()["players"]]

    assert "1–100 101–104" in text_of(owner.get(url("ratings", club.id)))
    assert (shown(1), shown(2)) == (listed("?limit=100"), listed("?offset=100&limit=100"))
    assert (shown("x"), shown(99)) == (shown(1), shown(2))
    assert (len(listed("")), listed("?offset=104")) == (104, [])
    assert api(owner, "GET", f"{path}?limit=0").status_code == 400


def test_checking_in_stays_on_its_page_and_its_search(club, owner, monkeypatch):
    monkeypatch.setattr(views, "_PLAYERS_A_PAGE", 1)
    stream = TournamentFactory(club=club, players=9, check_in=True).stream
    asked = "?q=xs&page=5"

    page = owner.get(url("entries", stream) + asked)

    assert "1 … 4 5 6 … 9" in text_of(page)
    assert 'href="?q=xs&amp;page=6"' in page.text
    assert f'action="{url("check_in", stream)}?q=xs&amp;page=5"' in page.text
    checked = owner.post(url("check_in", stream) + asked, {"here": 5, "key": "k"})
    assert checked.url == url("entries", stream) + asked
