"""Draws and cuts are worked out again from the results, in an archive and in the ledger alike."""

import json
from pathlib import Path

import msgspec
import pytest

from gameplay.desk.seats import mend_seats
from gameplay.matches.corrections import correct_points
from gameplay.matches.queries import hands_of
from ledger.progress import quietly
from ledger.store import SYSTEM
from ledger.verification import verify
from tests.factories import ClubFactory, TournamentFactory, accepted, draw, finish, state, system
from tests.tournaments.archive.archives import Forgery, elsewhere, send
from tests.tournaments.archive.random_days import PLANS, RandomDay
from tests.tournaments.days import match_of, play, results, rows
from tournaments.archive.exporting import export_archive
from tournaments.archive.format import Archive
from tournaments.archive.proof import prove
from tournaments.domain.events import RoundsDrawn
from tournaments.entries.withdrawals import withdraw_player
from tournaments.ranking import pairing
from tournaments.rounds import cuts, drawing
from tournaments.setup.commands import finish_tournament

HERE = Path(__file__).parent
# Made by the first release, so never made again. It is seeded by ratings, and has a poster.
SEEDED = HERE / "seeded-1.paiju.zip"
STAGES = [{"kind": "swiss", "rounds": 2}, {"kind": "final"}]
_made = []


def said(phrases):
    return [each.say() for each in phrases]


def proof_of(data):
    return prove(Archive(data), quietly)


def both_proofs(tournament):
    """The remarks of a sound tournament, which its archive and the ledger agree on."""
    proof, report = proof_of(export_archive(SYSTEM, tournament.stream)), verify(quietly)
    assert said(each.told() for each in (*proof.findings, *report.findings)) == []
    assert [each.cause for each in report.remarks] == proof.remarks
    return said(proof.remarks)


@pytest.mark.parametrize("seed", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in (1, 2, 3))])
@pytest.mark.parametrize("plan", PLANS)
def test_no_honest_tournament_is_called_damaged(club, plan, seed):
    both_proofs(RandomDay(club, plan, seed).play())


def test_nor_is_one_of_the_first_release(db):
    assert proof_of((HERE.parent / "ranking/revision-1.paiju.zip").read_bytes()).damage == []
    proof = proof_of(SEEDED.read_bytes())
    assert (proof.findings, proof.draws) == ([], 3)
    assert "Round 1 was seeded by the club's ratings" in said(proof.remarks)[0]
    assert "went against the standings" in said(proof.remarks)[-1]


def test_each_change_by_hand_is_named(club):
    tournament = TournamentFactory(club=club, stages=STAGES)
    stream = tournament.stream
    drawing.draw_round(system(), stream, 1, "first")
    drawing.draw_round(system(), stream, 1, "second", again=True, seeds=[8, 7])
    drawing.swap_players(system(), stream, state(tournament).drafts[0].version, 1, 2)
    play(tournament)
    draw(tournament)
    match, _ = match_of(tournament, 1, 1)
    points = {"deltas": [10 * each for each in match.totals]}
    accepted(correct_points, match.stream, hands_of(match).get().id, points, "misread")
    results(tournament)
    best, *due, fifth, sixth = list(rows(tournament))[:6]
    accepted(withdraw_player, stream, best)
    cuts.make_cut(system(), stream, 1, [*due, sixth], "agreed")
    play(tournament)
    finish_tournament(system(), stream)

    assert both_proofs(tournament) == [
        "Round 1 was drawn again, in place of a draft.",
        "Round 1 was seeded by hand, in this order: no. 8, 7.",
        "The draft of round 1 was rearranged by hand. Moved: no. 1, 2.",
        f"Round 2 went by results that were corrected afterwards: round 1, table {match.table}.",
        f"The cut for the Finals passed over those who could not play on: no. {best}.",
        "The cut for the Finals went against the standings. "
        f"Sent on by hand: no. {sixth}. Left out by hand: no. {fifth}.",
    ]


def test_a_reseated_table_a_tie_and_a_cut_left_standing_are_named(club):
    tournament = TournamentFactory(club=club, stages=[{"kind": "swiss"}, {"kind": "final"}])
    stream = tournament.stream
    first, second = draw(tournament)
    one, other = (table.entries for table in state(tournament).rounds[0].seating.tables)
    mend_seats(system(), first.stream, first.people[0], second.people[0], [], "sat down wrongly")
    finish(first, 3, 1, 1, -5)
    finish(second, 3, 1, 1, -5)
    cuts.make_cut(system(), stream, 1, [*one[:2], *other[:2]])
    points = {"deltas": [3, -5, 1, 1]}
    accepted(correct_points, first.stream, hands_of(first).get().id, points, "misread")
    cuts.uphold_cut(system(), stream, 1, None, "too late")
    finish_tournament(system(), stream)

    reseated, _, tie, _, upheld = both_proofs(tournament)

    was, now = (", ".join(map(str, each)) for each in (one, [other[0], *one[1:]]))
    assert reseated.endswith(f"after it was published. Before: no. {was}. After: no. {now}.")
    assert tie.endswith("Chosen by hand: no. {}, {}.".format(*sorted([one[1], other[1]])))
    assert upheld.endswith(f"Now due a place: no. {one[3]}. No longer due one: no. {one[1]}.")


def played_out(club):
    tournament = TournamentFactory(club=club, players=12, stages=STAGES)
    play(tournament, 2)
    cuts.make_cut(system(), tournament.stream, 1, list(rows(tournament))[:4])
    finish_tournament(system(), tournament.stream)
    return tournament


@pytest.fixture
def forgery(db):
    if not _made:
        with elsewhere():
            _made.append(export_archive(SYSTEM, played_out(ClubFactory()).stream))
    return Forgery(_made[0])


def last(f, type_):
    return [json.loads(r.payload) for r in f.streams[f.tournament] if r.type == type_][-1]


def change_last(f, type_, **values):
    f.change(f.tournament, type_, last=True, **values)


def another_order(f):
    """With the tables that its seed really gives."""
    drawn = msgspec.convert(last(f, "tournament.rounds_drawn"), RoundsDrawn, str_keys=True)
    drawn.lots[0].request.players.reverse()
    rounds = pairing.drawn_from(drawn.lots, quietly)
    change_last(f, drawn.type, **msgspec.to_builtins({"lots": drawn.lots, "rounds": rounds}))


def another_order_as_if_by_the_first_release(f):
    another_order(f)
    for is_last in (False, True):
        f.change(f.tournament, "tournament.rounds_drawn", last=is_last, rules_revision=1)


def forgotten_meetings(f):
    (lot,) = last(f, "tournament.rounds_drawn")["lots"]
    lot["request"]["played"] = []
    change_last(f, "tournament.rounds_drawn", lots=[lot])


def resting_on_nothing(f):
    change_last(f, "tournament.rounds_drawn", rests_on={})


def resting_on_unplayed_matches(f):
    matches = last(f, "tournament.rounds_drawn")["rests_on"]
    change_last(f, "tournament.rounds_drawn", rests_on={m: f.streams[m][0].hash for m in matches})


def seeded_by_ratings_that_the_regulations_lack(f):
    f.change(f.tournament, "tournament.rounds_drawn", by_rating=[1])


def another_cut(f):
    order = last(f, "tournament.cut_made")["eligible"][::-1]
    change_last(f, "tournament.cut_made", eligible=order, due=order[:4], qualifiers=order[:4])


def a_cut_by_hand_with_no_reason(f):
    order = last(f, "tournament.cut_made")["eligible"]
    change_last(f, "tournament.cut_made", qualifiers=order[-4:])


def a_player_left_out_of_the_cut(f):
    order = last(f, "tournament.cut_made")["eligible"][1:]
    change_last(f, "tournament.cut_made", eligible=order, due=order[:4], qualifiers=order[:4])


NAMED = {
    another_order: "the draw of round 2 does not have the players, in the order",
    another_order_as_if_by_the_first_release: "the draw of round 2 does not have the players",
    forgotten_meetings: "the draw of round 2 does not have the players",
    resting_on_nothing: "does not rest on the confirmed results",
    resting_on_unplayed_matches: "does not rest on the confirmed results",
    seeded_by_ratings_that_the_regulations_lack: "the draw of round 1 does not have the players",
    another_cut: "the cut for the Finals is not the one",
    a_cut_by_hand_with_no_reason: "the cut for the Finals is not the one",
    a_player_left_out_of_the_cut: "the cut for the Finals is not the one",
}


@pytest.mark.parametrize("forge", NAMED, ids=lambda forge: forge.__name__)
def test_a_forgery_is_caught_although_every_hash_agrees(forgery, forge, administrator):
    forge(forgery)
    forgery.reseal()
    answer = send(administrator, forgery.packed())
    assert (answer.status_code, answer.json()["code"]) == (400, "tampered")
    assert NAMED[forge] in answer.text


def test_the_ledger_catches_a_draw_from_another_order(club, monkeypatch):
    tournament = TournamentFactory(club=club, stages=STAGES)
    play(tournament)
    honest = pairing.stage_tables
    with monkeypatch.context() as rigged:
        rigged.setattr(pairing, "stage_tables", lambda now: [honest(now)[-1][::-1]])
        draw(tournament)

    report = verify(quietly)

    (finding,) = report.findings
    assert not report.sound
    assert "the draw of round 2 does not have the players" in finding.cause.say()
