"""Finishing seals each name."""

from pathlib import Path

import pytest

from clubs.members.merging import merge
from clubs.models import Person
from clubs.privacy.erasing import erase
from ledger.progress import quietly
from ledger.store import SYSTEM
from ledger.verification import verify
from tests.factories import TournamentFactory, add_members, state, system
from tests.tournaments.archive.archives import Forgery, files_in, played_tournament, send
from tests.tournaments.days import play
from tests.web import api, text_of, url
from tournaments.archive.exporting import export_archive
from tournaments.archive.format import Archive
from tournaments.archive.proof import prove
from tournaments.entries.commands import change_entry
from tournaments.models import SealedName
from tournaments.setup.commands import finish_tournament


def about_names(data):
    proof = prove(Archive(data), quietly)
    assert proof.damage == []
    return [each.say() for each in proof.about_names]


def swap(forgery, kind, one, other):
    names = forgery.manifest["words"][kind]
    ids = {name: given for given, name in names.items()}
    names[ids[one]], names[ids[other]] = other, one
    return ids[one], ids[other]


@pytest.mark.parametrize("salts", ["left", "swapped", "dropped"])
@pytest.mark.parametrize(
    ("kind", "one", "other", "named"),
    [
        ("people", "选手甲", "选手乙", "Player no. 1"),
        ("people", "选手甲", "替补辛", "The substitute for no. 2"),
        ("units", "梅队", "兰队", "The unit of no. 5"),
    ],
)
def test_swapped_names_are_damage(archive, administrator, kind, one, other, named, salts):
    forgery = Forgery(archive)
    first, second = swap(forgery, kind, one, other)
    seals = forgery.manifest["seals"]
    if salts == "swapped":
        seals[first], seals[second] = seals[second], seals[first]
    elif salts == "dropped":
        del forgery.manifest["seals"]

    answer = send(administrator, forgery.packed())

    assert (answer.status_code, answer.json()["code"]) == (400, "tampered")
    damage = prove(Archive(forgery.packed()), quietly).damage
    assert f"{named}: the name is not the sealed one." in [each.say() for each in damage]


def test_a_swap_dressed_as_two_renames_gives_the_true_names_away(archive):
    forgery = Forgery(archive)
    first, second = swap(forgery, "people", "选手甲", "选手乙")
    forgery.manifest["seals"][first]["name"] = "选手甲"
    forgery.manifest["seals"][second]["name"] = "选手乙"

    assert "no. 1: sealed as “选手甲”, and renamed “选手乙”" in about_names(forgery.packed())[0]


def test_a_later_rename_and_a_merge_are_reported(club, owner, stranger):
    tournament = played_tournament(club)
    stream, entrants = tournament.stream, state(tournament).entrants
    assert about_names(export_archive(SYSTEM, stream)) == []
    member = f"clubs/{club.id}/members/{entrants[1].person}/"
    assert api(owner, "PUT", member, {"name": "选手钾"}).status_code == 200
    merge(system(), club.id, add_members(club, 1)[0], entrants[2].person)

    renamed, merged = about_names(export_archive(SYSTEM, stream))

    assert "Player no. 1: sealed as “选手甲”, and renamed “选手钾” since." in renamed
    assert "Player no. 2: the club has merged this person" in merged
    assert renamed in text_of(stranger.get(url("archive", stream)))
    assert "选手甲" in api(owner, "GET", f"{member}data/").text
    report = verify(quietly)
    assert report.findings == []
    assert [each.cause.say() for each in report.remarks] == [
        "Player no. 1: the name has been changed since the finish.",
        merged,
    ]


def test_erasing_takes_the_salt_and_the_sealed_name_and_it_still_verifies(club):
    tournament = TournamentFactory(club=club, players=4)
    change_entry(system(), tournament.stream, 2, "选手01队", None)
    play(tournament)
    finish_tournament(system(), tournament.stream)
    person = state(tournament).entrants[1].person
    salts = list(SealedName.objects.filter(name__contains="选手01").values_list("salt", flat=True))

    erase(system(), club.id, person)

    data = export_archive(SYSTEM, tournament.stream)
    kept = b"".join(files_in(data).values()).decode() + str(list(SealedName.objects.values()))
    assert len(salts) == 2
    assert not any(word in kept for word in ("选手01", *salts))
    assert about_names(data) == [
        "Player no. 1: the name has been erased.",
        "The unit of no. 2: the name has been erased.",
    ]
    assert verify(quietly).findings == []


def test_names_swapped_in_the_database_are_damage(club):
    tournament = TournamentFactory(club=club, players=4)
    play(tournament)
    finish_tournament(system(), tournament.stream)
    entrants = state(tournament).entrants
    for one, other in ((entrants[1], entrants[2]), (entrants[2], entrants[1])):
        Person.objects.filter(id=one.person).update(name=other.name)
        SealedName.objects.filter(subject=one.person).update(name=other.name)

    report = verify(quietly)

    assert (report.sound, len(report.findings)) == (False, 2)


def test_the_first_releases_names_are_said_to_be_unsealed(administrator):
    data = Path(__file__).with_name("version-1.paiju.zip").read_bytes()
    answer = send(administrator, data).json()

    assert answer["fingerprint"] == Forgery(data).manifest["fingerprint"]
    assert "names are not sealed" in answer["remarks"][-1]
    assert "names are not sealed" in text_of(administrator.get(url("archive", answer["id"])))
    again = administrator.get(url("download_archive", answer["id"])).getvalue()
    assert files_in(again) == files_in(data)
