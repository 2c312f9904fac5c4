"""Who reads an imported tournament, and what a visitor's download holds."""

import importlib
import re
from pathlib import Path
from types import SimpleNamespace

from django.apps import apps
from django.db import connection

from ledger import store
from ledger.progress import quietly
from ledger.rebuilding import rebuild
from tests.factories import TournamentFactory, add_members, derived_rows, state, system
from tests.paiju.access.rules import RULES
from tests.scoring import evenings
from tests.tournaments.archive.archives import Forgery, files_in, send, upload
from tests.tournaments.days import play, press
from tests.web import api, submit, text_of, url
from tournaments.archive.models import Import
from tournaments.domain.events import PosterMade
from tournaments.entries.commands import enter_members
from tournaments.hall import network
from tournaments.models import Tournament
from tournaments.setup.commands import finish_tournament

# Made by the first release, so never made again. It is seeded by ratings, and has a poster.
SEEDED = Path(__file__).with_name("seeded-1.paiju.zip").read_bytes()
# Set aside for documentation. Nothing is sent to it.
LAPTOP = "192.0.2.10"


def reads(client, forgery):
    """Whether it can read all of the tournament, or else none of it."""
    stream, match = forgery.tournament, forgery.matches[0]
    answers = [
        *(client.get(url(page, stream)) for page in ("leaderboard", "download_archive")),
        client.get(url("match", match)),
        api(client, "GET", f"tournaments/{stream}/"),
        api(client, "GET", f"matches/{match}/"),
    ]
    (may,) = {each.status_code == 200 for each in answers}
    return may


def test_an_import_is_the_administrators_until_it_is_published(
    archive, administrator, owner, stranger
):
    forgery = Forgery(archive)
    publish = url("publish_import", forgery.tournament)

    assert "Only you can see it until you publish it" in text_of(upload(administrator, archive))

    assert [reads(each, forgery) for each in (administrator, owner, stranger)] == [
        True,
        False,
        False,
    ]
    assert "Invented Cup" not in text_of(stranger.get(url("home")))
    assert submit(owner, publish, public="on").status_code == 403

    submit(administrator, publish, public="on")
    rebuild(quietly)
    assert reads(stranger, forgery)
    assert "Invented Cup" in text_of(stranger.get(url("home")))

    submit(administrator, publish, public="")
    rebuild(quietly)
    assert not reads(stranger, forgery)


def test_publishing_through_the_api(archive, administrator, stranger):
    forgery = Forgery(archive)
    assert send(administrator, archive).json()["public"] is False

    for public in (True, False):
        answer = api(administrator, "PUT", f"archives/{forgery.tournament}/", {"public": public})
        assert answer.json()["public"] == reads(stranger, forgery) == public


def test_the_administrator_still_reads_no_clubs_private_tournament(match, administrator):
    assert administrator.get(url("leaderboard", match.tournament)).status_code == 403
    assert administrator.get(url("match", match.stream)).status_code == 403


def test_upgrading_leaves_public_only_the_imports_that_their_organizers_published(
    archive, administrator
):
    private, public = (send(administrator, data).json()["id"] for data in (archive, SEEDED))
    Tournament.objects.update(public=True)
    migration = importlib.import_module("tournaments.archive.migrations.0002_public")

    migration.keep_private_ones_private(apps, SimpleNamespace(connection=connection))

    assert [Import.objects.get(pk=each).public for each in (private, public)] == [False, True]
    before = derived_rows()
    rebuild(quietly)
    assert derived_rows() == before


def test_no_visitor_gets_a_rating_or_the_laptops_address(club, owner, stranger, monkeypatch):
    monkeypatch.setattr(network, "addresses", lambda: [LAPTOP])
    people = add_members(club, 4)
    # After one evening a rating is by chance the height of a picture.
    for day in (1, 2):
        evenings.play(club, people[:2], 1, -1, at=evenings.on_day(day))
    tournament = TournamentFactory(club=club, players=0, seeded=True, stages=[{"kind": "swiss"}])
    stream = tournament.stream
    enter_members(system(), stream, people)
    press(owner, "hall_check", tournament, "poster", address=LAPTOP)
    ratings = [str(each.rating) for each in evenings.skills().values()]
    play(tournament)
    ids = {"tournament_id": stream, "number": 1, "slot": 1, "kind": "csv", "name": "entries"}
    ids["match_id"] = state(tournament).rounds[0].results[0].match
    routes = [
        re.sub(r"<(\w+)>", lambda found: str(ids.get(found[1])), rule.route)
        for rule in RULES
        if rule.method == "GET" and re.search("<tournament_id>|<match_id>", rule.route)
    ]
    pages = [page.content for page in map(stranger.get, routes) if page.status_code == 200]
    finish_tournament(system(), stream)
    files = files_in(stranger.get(url("download_archive", stream)).getvalue()).values()

    words = re.split(r"[^-\w.]+", b" ".join([*pages, *files]).decode(errors="replace"))
    assert (len(ratings), len(pages) > 20) == (2, True)
    assert {LAPTOP, *ratings}.isdisjoint(words)
    rebuild(quietly)
    assert LAPTOP in owner.get(url("poster", stream)).text


def test_an_older_archive_with_the_address_is_for_members(club, owner, outsider, stranger):
    tournament = TournamentFactory(club=club, players=4, public=True)
    stream = tournament.stream
    store.execute(system(), stream, "old", lambda ledger: ledger.append(stream, PosterMade(LAPTOP)))
    play(tournament)
    finish_tournament(system(), stream)

    assert owner.get(url("download_archive", stream)).status_code == 200
    for client in (outsider, stranger):
        assert client.get(url("download_archive", stream)).status_code in (302, 403)
        assert api(client, "GET", f"tournaments/{stream}/archive/").status_code in (401, 403)
    page = stranger.get(url("archive", stream))
    assert "only the club's members can download it" in text_of(page)
    assert url("download_archive", stream) not in page.text


def test_an_imported_one_with_ratings_downloads_for_the_administrator(administrator, stranger):
    forgery = Forgery(SEEDED)
    forgery.change(forgery.tournament, "tournament.poster_made", address="")
    forgery.reseal()
    stream = send(administrator, forgery.packed()).json()["id"]
    submit(administrator, url("publish_import", stream), public="on")

    assert stranger.get(url("leaderboard", stream)).status_code == 200
    assert stranger.get(url("download_archive", stream)).status_code in (302, 403)
    assert administrator.get(url("download_archive", stream)).status_code == 200
