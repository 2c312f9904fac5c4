"""Each kind of tampering is named, and nothing of such an archive is kept."""

import pytest

from gameplay.rules.registry import game_named
from ledger.models import StoredEvent
from ledger.store import SYSTEM
from tests.tournaments.archive.archives import Forgery
from tournaments.archive.format import Archive
from tournaments.archive.importing import import_archive
from tournaments.archive.proof import Tampered

OTHER = "00000000-0000-4000-8000-000000000001"


def changed_byte(f):
    f.change(f.matches[0], "match.opened", table=9)


def dropped_event(f):
    del f.streams[f.matches[0]][3]


def cut_short(f):
    f.streams[f.matches[0]].pop()


def dropped_match(f):
    del f.streams[f.matches[1]]


def added_match(f):
    f.streams[OTHER] = f.streams[f.matches[0]]


def swapped_matches(f):
    one, other = f.matches[2], f.matches[3]
    f.streams[one], f.streams[other] = f.streams[other], f.streams[one]


def swapped_and_resealed(f):
    swapped_matches(f)
    f.reseal()


def rewritten_match(f):
    changed_byte(f)
    f.rechain(f.matches[0])


def rewritten_tournament(f):
    f.change(f.tournament, "tournament.penalised", hand_points=0)
    f.rechain(f.tournament)


def rewritten_and_resealed(f):
    rewritten_tournament(f)
    f.reseal()


def forged_verdict(f, **more):
    f.change(f.matches[0], "match.hand_judged", last=True, deltas=[99, -33, -33, -33], **more)
    f.reseal()


def forged_verdict_of_an_unknown_revision(f):
    forged_verdict(f, revision=99)


def forged_draw(f):
    f.change(f.tournament, "tournament.rounds_drawn", rounds=[{"tables": [], "byes": []}])
    f.reseal()


def unconfirmed_match(f):
    f.streams[f.matches[-1]].pop()
    f.reseal()


def changed_standings(f):
    first, second, *_ = f.manifest["standings"]
    first["entry"], second["entry"] = second["entry"], first["entry"]


def dropped_from_the_standings(f):
    f.manifest["standings"].pop()


def changed_teams(f):
    f.manifest["teams"].reverse()


NAMED = {
    changed_byte: "event 1: the event does not match its hash",
    dropped_event: "event 4: the event is missing",
    cut_short: "not the one that the tournament sealed",
    dropped_match: "the whole stream is missing",
    added_match: f"Stream {OTHER}, event 1: it is not of this tournament",
    swapped_matches: "belongs to another stream",
    swapped_and_resealed: "Round 2, table 1: the match is not the one that was drawn",
    rewritten_match: "not the one that the tournament sealed",
    rewritten_tournament: "does not end in the archive's fingerprint",
    rewritten_and_resealed: "of the standings claims",
    forged_verdict: "hand 1 does not give the result on record",
    forged_verdict_of_an_unknown_revision: "doesn't know revision 99",
    forged_draw: "the draw does not follow from its seed",
    unconfirmed_match: "has no confirmed result",
    changed_standings: "Row 1 of the standings claims number",
    dropped_from_the_standings: "Row 7 of the standings claims nobody",
    changed_teams: "The teams' standings",
}


@pytest.mark.parametrize("tamper", NAMED, ids=lambda tamper: tamper.__name__)
def test_tampering_is_named(archive, tamper):
    forgery = Forgery(archive)
    tamper(forgery)
    with pytest.raises(Tampered, match=NAMED[tamper]):
        import_archive(SYSTEM, Archive(forgery.packed()))
    assert not StoredEvent.objects.exists()


def test_the_forgers_tools_alone_change_nothing(archive):
    assert import_archive(SYSTEM, Archive(Forgery(archive).packed())).outcome == "added"


def test_an_older_revisions_verdict_stands_and_is_reported(archive, monkeypatch):
    forgery = Forgery(archive)
    forgery.change(forgery.matches[0], "match.hand_judged", last=True, score={"older": 1})
    forgery.reseal()
    monkeypatch.setattr(type(game_named("daer")), "revision", 2)
    (finding,) = import_archive(SYSTEM, Archive(forgery.packed())).proof.findings
    assert "The recorded verdict stands" in finding.told().say()
