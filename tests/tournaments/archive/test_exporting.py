import json

from clubs.access.permissions import actor_of
from clubs.privacy.erasing import erase
from gameplay.links.commands import table_paths
from gameplay.models import Match
from ledger.chain import EventRow
from ledger.models import StoredEvent
from ledger.store import SYSTEM
from tests.factories import TournamentFactory, draw, state, system
from tests.tournaments.archive.archives import PRIVATE, Forgery, files_in, played_tournament
from tests.web import api, text_of, url
from tournaments.archive.exporting import export_archive
from tournaments.setup import commands


def test_anyone_downloads_a_public_tournaments_events_byte_for_byte(club, stranger):
    tournament = played_tournament(club)
    assert tournament.fingerprint in text_of(stranger.get(url("archive", tournament.stream)))
    answer = stranger.get(url("download_archive", tournament.stream))
    assert f"{tournament.fingerprint[:8]}.paiju.zip" in answer["Content-Disposition"]
    content = answer.getvalue()
    assert api(stranger, "GET", f"tournaments/{tournament.stream}/archive/").getvalue() == content
    stored = StoredEvent.objects.exclude(stream=club.id).values_list(*EventRow._fields)
    rows = [row for stream in Forgery(content).streams.values() for row in stream]
    assert sorted(rows) == sorted(EventRow(str(stream), *rest) for stream, *rest in stored)


def test_it_holds_the_public_words_and_nothing_private(club):
    tournament = played_tournament(club)
    paths = table_paths(actor_of(club.owner), list(Match.objects.all())).values()
    files = files_in(export_archive(SYSTEM, tournament.stream))
    words = json.loads(files["manifest.json"])["words"]
    assert sorted(words["people"].values()) == sorted(
        [*(f"选手{n}" for n in "甲乙丙丁戊己庚"), "替补辛"]
    )
    assert sorted(words["units"].values()) == ["兰队", "梅队"]
    text = b"".join(files.values()).decode()
    tokens = [path.split("/")[2] for path in paths]
    for private in (*PRIVATE, club.owner.username, *tokens):
        assert private not in text


def test_a_private_tournaments_archive_is_for_its_club(club, owner, outsider, stranger):
    stream = played_tournament(club, public=False).stream
    assert owner.get(url("download_archive", stream)).status_code == 200
    for client in (outsider, stranger):
        assert client.get(url("archive", stream)).status_code in (302, 403)
        assert client.get(url("download_archive", stream)).status_code in (302, 403)
        assert api(client, "GET", f"tournaments/{stream}/archive/").status_code in (401, 403)


def test_an_unfinished_tournament_has_no_archive(club, owner):
    tournament = TournamentFactory(club=club)
    draw(tournament)
    page = owner.get(url("download_archive", tournament.stream), follow=True)
    assert "made once the tournament is finished" in text_of(page)
    answer = api(owner, "GET", f"tournaments/{tournament.stream}/archive/")
    assert (answer.status_code, answer.json()["code"]) == (400, "not_finished")


def test_what_happens_after_the_finish_is_left_out(club):
    tournament = played_tournament(club, public=False)
    before = export_archive(SYSTEM, tournament.stream)
    title, rules = tournament.title.text, tournament.regulations
    commands.amend_tournament(system(), tournament.stream, title, rules, public=True)
    assert export_archive(SYSTEM, tournament.stream) == before


def test_an_erased_player_is_nameless_under_the_same_fingerprint(club):
    tournament = played_tournament(club)
    before = Forgery(export_archive(SYSTEM, tournament.stream))
    erase(system(), club.id, state(tournament).entrants[1].person)
    data = export_archive(SYSTEM, tournament.stream)
    assert "选手甲" not in b"".join(files_in(data).values()).decode()
    assert Forgery(data).streams == before.streams
