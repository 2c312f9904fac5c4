"""Importing another archive of a tournament that is here already."""

from types import SimpleNamespace

import pytest

from clubs.models import Person
from clubs.privacy.erasing import erase
from gameplay.matches.corrections import correct_points
from gameplay.matches.queries import hands_of
from ledger.models import StoredEvent
from ledger.progress import quietly
from ledger.rebuilding import rebuild
from ledger.revocations import REVOCABLES
from ledger.store import SYSTEM
from ledger.verification import verify
from tests.factories import ClubFactory, TournamentFactory, accepted, derived_rows, state, system
from tests.tournaments.archive.archives import Forgery, elsewhere, send, upload
from tests.tournaments.days import match_of, play
from tests.web import api, text_of, url
from tournaments.archive.exporting import export_archive
from tournaments.archive.format import Archive
from tournaments.archive.proof import prove
from tournaments.entries.commands import change_entry, enter_guests
from tournaments.models import SealedName
from tournaments.setup.commands import finish_tournament, reopen_tournament

_made = SimpleNamespace()


def corrected(tournament, points):
    """With a late player, and a further round."""
    accepted(reopen_tournament, tournament.stream, "a protest")
    match, seated = match_of(tournament, 4, 1)
    deltas = [3 * points if entry == 4 else -points for entry in seated]
    accepted(correct_points, match.stream, hands_of(match).get().id, {"deltas": deltas}, "misread")
    enter_guests(system(), tournament.stream, [("迟到者", "")])
    play(tournament, strength=lambda entry: entry == 4)
    finish_tournament(system(), tournament.stream)
    return export_archive(SYSTEM, tournament.stream)


@pytest.fixture
def made(db):
    """Archives of one tournament, from another installation."""
    if vars(_made):
        return _made
    with elsewhere():
        club = ClubFactory()
        tournament = TournamentFactory(
            club=club, players=4, stages=[{"kind": "swiss", "rounds": 2}]
        )
        _made.id = stream = tournament.stream
        change_entry(system(), stream, 2, "选手01队", None)
        play(tournament)
        finish_tournament(system(), stream)
        _made.first = export_archive(SYSTEM, stream)
        with elsewhere():
            _made.corrected = corrected(tournament, 10)
        with elsewhere():
            _made.diverging = corrected(tournament, 20)
        entrants = state(tournament).entrants
        erase(system(), club.id, entrants[1].person)
        Person.objects.filter(id=entrants[2].person).update(name="裴朵朵")
        _made.renamed = export_archive(SYSTEM, stream)
    return _made


def names(client, made):
    rows = api(client, "GET", f"tournaments/{made.id}/leaderboard/").json()
    return [row["entry"]["name"] for row in rows]


def stored_words():
    return str([*Person.objects.values(), *SealedName.objects.values()])


def test_a_corrected_archive_replaces_the_results(made, administrator, stranger):
    send(administrator, made.first)
    api(administrator, "PUT", f"archives/{made.id}/", {"public": True})
    assert names(stranger, made)[0] == "选手01"

    page = upload(administrator, made.corrected)

    old, new = (Forgery(data).manifest["fingerprint"] for data in (made.first, made.corrected))
    assert "replaces the earlier results" in text_of(page)
    assert (new in page.text, old in page.text) == (True, False)
    assert (names(stranger, made)[0], "迟到者" in names(stranger, made)) == ("选手04", True)
    assert old in text_of(stranger.get(url("archive", made.id))).split("Earlier fingerprints")[1]
    assert stranger.get(url("download_archive", made.id)).getvalue() == made.corrected
    assert verify(quietly).findings == []
    before = derived_rows()
    rebuild(quietly)
    assert derived_rows() == before


@pytest.mark.parametrize(
    ("other", "reason"), [("first", "is older than"), ("diverging", "its history differs")]
)
def test_an_older_or_a_diverging_one_is_refused(made, administrator, other, reason):
    send(administrator, made.first)
    answer = send(administrator, made.corrected)
    assert (answer.status_code, answer.json()["outcome"]) == (200, "corrected")
    before = StoredEvent.objects.count(), derived_rows(), stored_words()

    answer = send(administrator, getattr(made, other))

    assert (answer.status_code, answer.json()["code"]) == (400, "other_version")
    assert reason in text_of(upload(administrator, getattr(made, other)))
    assert (StoredEvent.objects.count(), derived_rows(), stored_words()) == before


def test_a_correction_that_fails_a_check_leaves_the_earlier_one_whole(made, administrator):
    send(administrator, made.first)
    before = StoredEvent.objects.count(), derived_rows(), stored_words()
    forgery = Forgery(made.corrected)
    forgery.manifest["standings"].reverse()

    assert send(administrator, forgery.packed()).json()["code"] == "tampered"
    assert (StoredEvent.objects.count(), derived_rows(), stored_words()) == before


def test_erasures_and_renames_arrive_and_no_other_archive_undoes_an_erasure(made, administrator):
    send(administrator, made.first)

    page = text_of(upload(administrator, made.renamed))

    assert "names are brought up to date" in page
    assert "Some names have changed since the finish" in page
    assert names(administrator, made)[:2] == ["匿名 Anonymous 1", "裴朵朵"]
    assert export_archive(SYSTEM, made.id) == made.renamed
    assert send(administrator, made.first).json()["outcome"] == "unchanged"
    api(administrator, "DELETE", f"archives/{made.id}/")
    for data in (made.first, made.corrected):
        assert send(administrator, data).status_code in (200, 201)
        exported = export_archive(SYSTEM, made.id)
        assert "选手01" not in stored_words() + str(Forgery(exported).manifest)
        assert prove(Archive(exported), quietly).damage == []


def test_a_restore_can_take_away_again_what_was_erased_or_unpublished(made, administrator):
    send(administrator, made.first)
    api(administrator, "PUT", f"archives/{made.id}/", {"public": True})
    kinds, scope = [REVOCABLES[name] for name in ("imports", "erased imports")], str(made.id)
    with elsewhere():
        send(administrator, made.renamed)
        api(administrator, "PUT", f"archives/{made.id}/", {"public": False})
        later = [kind.read()[scope] for kind in kinds]

    assert [kind.revoke(scope, newer) for kind, newer in zip(kinds, later, strict=True)] == [1, 2]

    assert "选手01" not in stored_words()
    assert api(administrator, "GET", f"archives/{scope}/").json()["public"] is False
