from uuid import UUID

import pytest

from clubs.models import Club, Person, RoleAssignment
from frame.refusals import Refused
from gameplay.matches import commands as gameplay
from gameplay.models import Hand, Match
from ledger.models import Note, StoredEvent, Stream
from ledger.rebuilding import rebuild
from ledger.store import SYSTEM
from ledger.verification import verify
from scoring.ratings.models import PlayerResult
from scoring.ratings.updating import update_all
from tests.factories import derived_rows, record, system
from tests.tournaments.archive.archives import Forgery, played_tournament, send, upload
from tests.web import api, submit, text_of, url
from tournaments.archive.exporting import export_archive
from tournaments.archive.format import Archive
from tournaments.archive.importing import import_archive, publish_import
from tournaments.models import Entry, SealedName, Tournament, Unit


def quietly(done, total):
    pass


def test_a_published_import_can_be_read_and_replayed_by_anyone(archive, administrator, stranger):
    assert "passed its checks" in text_of(upload(administrator, archive))
    claimed = Forgery(archive)
    stream = claimed.tournament
    submit(administrator, url("publish_import", stream), public="on")
    rows = api(stranger, "GET", f"tournaments/{stream}/leaderboard/").json()
    assert [(r["entry"]["number"], r["rank"], r["match_points"]) for r in rows] == [
        (r["entry"], r["rank"], r["match_points"]) for r in claimed.manifest["standings"]
    ]
    assert "选手甲 1 梅队" in text_of(stranger.get(url("leaderboard", stream)))
    assert "替补辛" in text_of(stranger.get(url("tournament", stream, 2)))
    assert "was run elsewhere" in text_of(stranger.get(url("archive", stream)))
    for match in claimed.matches:
        assert stranger.get(url("match", match)).status_code == 200
        assert stranger.get(url("replay", match), follow=True).status_code == 200
    assert stranger.get(url("download_archive", stream)).getvalue() == archive


def test_only_the_administrator_imports(archive, owner, stranger):
    assert upload(owner, archive).status_code == 403
    assert send(owner, archive).status_code == 403
    assert send(stranger, archive).status_code in (401, 403)
    assert not Tournament.objects.exists()


def test_twice_adds_nothing(archive, administrator):
    first = send(administrator, archive)
    before = (StoredEvent.objects.count(), Person.objects.count(), derived_rows())
    again = send(administrator, archive)
    assert (first.status_code, again.status_code) == (201, 200)
    assert again.json() == first.json() | {"outcome": "unchanged"}
    assert "here already" in text_of(upload(administrator, archive))
    assert (StoredEvent.objects.count(), Person.objects.count(), derived_rows()) == before


def test_it_is_read_only_and_unrated_and_gives_no_role(archive, administrator, club):
    send(administrator, archive)
    forgery = Forgery(archive)
    stream, match = forgery.tournament, forgery.matches[0]
    assert RoleAssignment.objects.get().stream == club.id
    assert (
        submit(administrator, url("reopen_tournament", stream), form="only", reason="x").status_code
        == 403
    )
    assert administrator.get(url("print_score_sheets", stream, 1)).status_code == 403
    assert (
        api(administrator, "POST", f"matches/{match}/reopen/", {"reason": "x"}).status_code == 403
    )
    update_all(quietly)
    assert set(PlayerResult.objects.values_list("rated", flat=True)) == {False}
    assert not PlayerResult.objects.filter(club__in=Stream.objects.values("id")).exists()


def test_the_ledger_verifies_and_rebuilds_after_an_import(archive, match):
    import_archive(SYSTEM, Archive(archive))
    before = derived_rows()
    assert verify(quietly).findings == []
    rebuild(quietly)
    assert derived_rows() == before


def test_a_tournament_that_was_run_here_is_left_as_it_is(club, administrator):
    tournament = played_tournament(club, public=False)
    forgery = Forgery(export_archive(SYSTEM, tournament.stream))
    forgery.manifest["words"]["title"] = "Another name"
    before = derived_rows()
    assert send(administrator, forgery.packed()).status_code == 200
    forgery.change(forgery.tournament, "tournament.penalised", hand_points=0)
    forgery.reseal()
    assert send(administrator, forgery.packed()).json()["code"] == "other_version"
    assert derived_rows() == before
    assert Tournament.objects.get().title.text == tournament.title.text


def test_naming_this_sites_club_people_and_units_reaches_none_of_them(
    archive, club, owner, stranger
):
    ours = played_tournament(club, public=False)
    entry = Entry.objects.get(stream=ours.stream, number=1)
    Person.objects.filter(id=entry.person_id).update(name="本站会员")
    Unit.objects.filter(id=entry.unit).update(name="本站单位")
    forgery = Forgery(archive)
    entered = forgery.first(forgery.tournament, "tournament.player_entered")
    forgery.rename(forgery.first(forgery.tournament, "tournament.created")["club"], str(club.id))
    forgery.rename(entered["person"], str(entry.person_id))
    forgery.rename(entered["unit"], str(entry.unit))
    del forgery.manifest["words"]["people"][str(entry.person_id)]
    del forgery.manifest["seals"][str(entry.person_id)]
    forgery.reseal()
    import_archive(SYSTEM, Archive(forgery.packed()))
    publish_import(SYSTEM, UUID(forgery.tournament), True)
    rebuild(quietly)

    assert Person.objects.get(id=entry.person_id).name == "本站会员"
    assert Unit.objects.get(id=entry.unit).name == "本站单位"
    assert Club.objects.get(id=club.id).name == club.name
    assert set(Match.objects.filter(club=club.id).values_list("tournament", flat=True)) == {
        ours.stream
    }
    assert Entry.objects.filter(person=entry.person_id).count() == 1
    assert "本站" not in text_of(stranger.get(url("leaderboard", forgery.tournament)))
    assert "本站" not in str(Forgery(export_archive(SYSTEM, UUID(forgery.tournament))).manifest)
    assert owner.get(url("control", forgery.tournament)).status_code == 403


@pytest.mark.parametrize("taken", ["stream", "hand", "voided hand", "note"])
def test_an_archive_that_takes_an_id_of_this_site_is_refused(archive, match, taken):
    hand = record(match, {"type": "result", "deltas": [1, -1, 0, 0]})["hand"]
    forgery = Forgery(archive)
    first = forgery.matches[0]
    if taken == "stream":
        forgery.rename(first, str(match.stream))
        forgery.matches[0] = str(match.stream)
        forgery.streams[str(match.stream)] = forgery.streams.pop(first)
    elif taken == "note":
        note = Note.objects.create(text="Not for visitors")
        forgery.change(forgery.tournament, "tournament.penalised", reason=str(note.id))
    else:
        forgery.rename(forgery.first(first, "match.hand_begun")["hand"], hand)
    if taken == "voided hand":
        gameplay.void_hand(system(), match.stream, UUID(hand), "a misdeal")
    forgery.reseal()
    before = derived_rows()
    with pytest.raises(Refused, match="belong to this site"):
        import_archive(SYSTEM, Archive(forgery.packed()))
    assert derived_rows() == before


def test_it_cannot_judge_a_hand_or_join_a_tournament_of_this_site(archive, match):
    hand = record(match, {"type": "result", "deltas": [1, -1, 0, 0]})["hand"]
    for type_, values in (
        ("match.hand_judged", {"hand": hand}),
        ("match.opened", {"tournament": str(match.tournament)}),
    ):
        forgery = Forgery(archive)
        forgery.change(forgery.matches[0], type_, **values)
        forgery.reseal()
        with pytest.raises(Refused, match="fails its checks"):
            import_archive(SYSTEM, Archive(forgery.packed()))
    assert Hand.objects.get().deltas == [1, -1, 0, 0]


def test_the_administrator_takes_it_off_the_site_and_back(archive, administrator, owner, stranger):
    stream = send(administrator, archive).json()["id"]
    publish_import(SYSTEM, UUID(stream), True)
    assert submit(owner, url("hide_import", stream)).status_code == 403
    assert "Invented Cup" not in text_of(submit(administrator, url("hide_import", stream)))
    hidden = derived_rows()
    rebuild(quietly)
    assert derived_rows() == hidden
    assert stranger.get(url("leaderboard", stream)).status_code in (302, 403)
    assert not Person.objects.filter(name__contains="选手").exists()
    assert not SealedName.objects.exists()
    assert submit(administrator, url("publish_import", stream), public="on").status_code == 404
    assert send(administrator, archive).status_code == 201
    assert "选手甲" in text_of(administrator.get(url("leaderboard", stream)))
    assert stranger.get(url("leaderboard", stream)).status_code in (302, 403)
    assert api(administrator, "DELETE", f"archives/{stream}/").status_code == 204


def test_a_tournament_that_was_run_here_cannot_be_taken_off(match, administrator):
    assert api(administrator, "DELETE", f"archives/{match.tournament}/").status_code == 404
