"""A tournament is private until its organizer publishes it, makes the poster or opens sign-up."""

import pytest

from tests.factories import TournamentFactory
from tests.tabs import Tab
from tests.web import api, text_of, url
from tournaments.hall import network
from tournaments.models import Tournament

# Set aside for documentation. Nothing is sent to it.
LAPTOP = "192.0.2.10"


@pytest.fixture
def in_a_hall(settings, monkeypatch):
    settings.LISTENS_ON = "0.0.0.0"
    monkeypatch.setattr(network, "addresses", lambda: [LAPTOP])


@pytest.fixture
def is_public(stranger):
    def ask():
        tournament = Tournament.objects.get()
        (public,) = {
            stranger.get(url("entries", tournament.stream)).status_code == 200,
            api(stranger, "GET", f"tournaments/{tournament.stream}/entries/").status_code == 200,
            tournament.title.text in text_of(stranger.get(url("home"))),
        }
        return public

    return ask


@pytest.mark.parametrize("ticked", [None, "public", "sign_up"])
def test_a_new_tournament_is_public_only_if_a_box_says_so(club, owner, is_public, ticked):
    boxes = {ticked: "on"} if ticked else {}
    tab = Tab(owner, url("new_tournament", club.id))

    page = tab.send("Create a tournament", title="重阳杯", **boxes).response

    assert is_public() == bool(ticked)
    assert ("Not public" in text_of(page)) == (not ticked)


def test_opening_the_sign_up_publishes_and_that_can_be_taken_back(club, owner, is_public):
    address = url("regulations", TournamentFactory(club=club, players=0).stream)
    assert "sign-up page, and publish the tournament" in text_of(owner.get(address))

    Tab(owner, address).send("Save", sign_up="on")
    assert is_public()

    Tab(owner, address).send("Save", public=None)
    Tab(owner, address).send("Save", title="重阳杯")
    assert (is_public(), Tournament.objects.get().regulations.sign_up) == (False, True)


@pytest.mark.parametrize("method", ["POST", "PUT"])
@pytest.mark.parametrize("sent", [{}, {"public": False}])
def test_the_apis_sign_up_publishes_unless_told_not_to(club, owner, is_public, method, sent):
    path = f"clubs/{club.id}/tournaments/"
    if method == "PUT":
        path = f"tournaments/{TournamentFactory(club=club, players=0).stream}/"

    api(owner, method, path, {"title": "重阳杯", "game": "daer", "sign_up": True, **sent})

    assert is_public() == (not sent)


def test_one_button_publishes_and_makes_a_poster_that_works(club, owner, is_public, in_a_hall):
    address = url("hall_check", TournamentFactory(club=club, players=0).stream)

    poster = Tab(owner, address).send("Publish and make the poster", address=LAPTOP)

    assert (LAPTOP in poster.response.context["link"], is_public()) == (True, True)


def test_the_tables_codes_need_no_publishing(club, owner, is_public, in_a_hall):
    stream = TournamentFactory(club=club, players=0).stream
    button = "Stay private, and use the address only for the tables' codes"

    Tab(owner, url("hall_check", stream)).send(button, address=LAPTOP)

    assert (Tournament.objects.get().poster_address, is_public()) == (LAPTOP, False)
    assert owner.get(url("poster", stream)).url == url("hall_check", stream)


def test_a_button_that_did_not_say_so_publishes_nothing(club, owner, is_public, in_a_hall):
    stream = TournamentFactory(club=club, players=0, public=True).stream
    old = Tab(owner, url("hall_check", stream))
    api(owner, "PUT", f"tournaments/{stream}/", {"public": False})

    page = old.send("Make the poster", address=LAPTOP)

    assert (page.response.status_code, is_public()) == (409, False)


@pytest.mark.parametrize("sent", [{}, {"public": False}])
def test_the_apis_poster_publishes_unless_told_not_to(club, owner, is_public, in_a_hall, sent):
    stream = TournamentFactory(club=club, players=0).stream

    answer = api(owner, "POST", f"tournaments/{stream}/hall/", {"address": LAPTOP, **sent})

    assert (answer.status_code, is_public()) == (200, not sent)


def test_search_engines_are_offered_no_page_with_players(club, stranger):
    stream = TournamentFactory(club=club, players=4, public=True, sign_up=True).stream

    for address in (
        url("entries", stream),
        url("sign_up", stream),
        f"/api/v1/tournaments/{stream}/",
    ):
        answer = stranger.get(address)
        assert (answer.status_code, answer["X-Robots-Tag"]) == (200, "noindex")
    for address in (url("home"), url("rulebook", "daer")):
        assert "X-Robots-Tag" not in stranger.get(address)
