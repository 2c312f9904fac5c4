"""Corrections, swapped seats, and the history that keeps what was said before."""

import pytest

from gameplay.appeals.calls import call_referee
from gameplay.events import CallAnswered
from gameplay.links.models import Link
from gameplay.matches import commands, queries
from gameplay.matches.viewer import Action
from gameplay.rules.daer import payments
from gameplay.rules.record import read_record
from ledger.store import CommandContext
from tests.factories import (
    MatchFactory,
    TournamentFactory,
    accepted,
    draw,
    finish,
    record,
    state,
    system,
)
from tests.gameplay.desk.scenes import (
    DEAL,
    MISSED_PENG,
    POINTS,
    accepting,
    assert_rebuilds,
    by_link,
    fresh,
    hand_of,
)
from tests.gameplay.rules.daer.scripts import move, moves
from tests.gameplay.scorer.phones import Phone
from tests.tournaments.days import rows, tables
from tests.web import api, submit, text_of, url
from tournaments.entries import substitutes
from tournaments.ranking.pairing import plan_draw
from tournaments.setup import commands as setup


def outcomes(client, match):
    replay = read_record(client.get(url("download", match.stream)).content).replay
    return [hand.verdict().outcome for hand in replay.hands]


def mend(client, match, one, other, **fields):
    address = url("mend_seats", match.stream)
    return accepting(client, address, one=one, other=other, reason="wrong chairs", **fields)


def test_a_move_is_undone_with_a_reason(match, referee):
    address = url("take_back", match.stream, hand_of(match, DEAL, *moves("0 discard 一")))
    assert "discards 一" in text_of(referee.get(address))
    assert submit(referee, address).status_code == 400

    page = submit(referee, address, reason="it was 二")

    assert len(page.context["hand"].moves) == 1
    assert submit(referee, address, reason="no deal either").context["hands"] == []


@pytest.mark.parametrize("before", [[POINTS], [*MISSED_PENG, POINTS]], ids=["points", "moves"])
def test_a_hand_recorded_again_keeps_its_place(match, referee, before):
    hand = hand_of(match, *before)
    record(match, POINTS)

    pad = submit(referee, url("record_again", match.stream, hand), dealer=1, reason="muddled")
    assert pad.request["PATH_INFO"] == url("pad", match.stream, hand)
    assert (outcomes(referee, match), fresh(match).scored_hands) == (["unfinished", "entered"], 1)
    Phone(referee, url("pad", match.stream, hand)).play(*moves("1 discard 十; 2 win"))

    assert outcomes(referee, match) == ["pending", "entered"]
    assert_rebuilds()


def test_cards_that_do_not_fit_the_new_dealer_are_refused(match, referee):
    address = url("record_again", match.stream, hand_of(match, *MISSED_PENG))

    page = submit(referee, address, dealer=1, keep_cards="on", reason="muddled")

    assert (page.status_code, len(queries.recorded_hand(match, None).moves)) == (400, 3)


def test_todays_verdict_counts_once_a_referee_adopts_it(match, referee, monkeypatch):
    hand = hand_of(match, DEAL, move("0 penalty other"))
    commands.confirm_match(system(), match.stream)
    adopt = url("adopt_verdict", match.stream, hand)
    assert "no other result" in text_of(submit(referee, adopt, reason="why not"))
    monkeypatch.setattr(payments, "for_foul", lambda *given: ())
    assert adopt in referee.get(url("hand", match.stream, hand)).content.decode()

    sheet = accepting(referee, adopt, reason="the rule was mended")

    assert (fresh(match).totals, fresh(match).confirmed) == ([0, 0, 0, 0], True)
    assert "Today's verdict was adopted the rule was mended Points before" in text_of(sheet)
    assert_rebuilds()


class TestSwappedSeats:
    @pytest.fixture
    def tournament(self, club):
        return TournamentFactory(club=club, stages=[{"kind": "swiss", "rounds": 2}])

    def test_across_tables_the_next_draw_knows_who_really_met(self, tournament, referee):
        here, there = draw(tournament)
        (first, *ours), (second, *theirs) = tables(tournament)
        finish(here, 9, 3, -4, -8)
        finish(there, -9, 3, 2, 4)

        mend(referee, here, here.people[0], there.people[0])

        assert tables(tournament) == [[second, *ours], [first, *theirs]]
        assert (fresh(here).people[0], fresh(there).people[0]) == (there.people[0], here.people[0])
        assert [rows(tournament)[entry].tally.hand_points for entry in (first, second)] == [-9, 9]
        (lot,) = plan_draw(state(tournament), "seed").lots
        assert [[*map(int, table)] for table in lot.request.played] == tables(tournament)
        assert_rebuilds()

    def test_a_confirmed_match_shows_the_new_ranks_first(self, tournament, referee):
        match = draw(tournament)[0]
        finish(match, 9, 3, -4, -8)
        fields = {"one": match.people[0], "other": match.people[3], "reason": "wrong chairs"}

        page = submit(referee, url("mend_seats", match.stream), **fields)

        assert ("from rank 1 to" in text_of(page), fresh(match).people) == (True, match.people)

    def test_a_substitutes_points_go_to_the_entry_they_play_for(self, tournament, referee):
        match = draw(tournament)[0]
        entry = tables(tournament)[0][0]
        substitutes.substitute(system(), tournament.stream, entry, "替补", 1, 1)
        finish(match, 9, 3, -4, -8)

        sheet = mend(referee, match, match.people[0], match.people[1])
        accepted(substitutes.substitute, tournament.stream, entry, "另一位替补", 1, 1)

        assert (sheet.context["names"][1], rows(tournament)[entry].tally.hand_points) == ("替补", 3)
        assert referee.get(url("match", match.stream)).context["names"][1] == "另一位替补"

    def test_back_in_their_own_seats_only_those_hands_change(self, match, referee):
        hands = [hand_of(match, POINTS) for _ in range(3)]

        sheet = mend(referee, match, match.people[0], match.people[2], hands=hands[1:])

        assert (fresh(match).totals, fresh(match).people) == ([1, -3, 5, -3], match.people)
        assert [hand.winner for hand in sheet.context["hands"]] == [0, 2, 2]
        assert_rebuilds()

    def test_two_referees_do_not_swap_them_back(self, match, referee, owner):
        seen = owner.get(url("mend_seats", match.stream)).context["form"]["expected"].value()
        mend(referee, match, *match.people[:2], expected=seen)

        page = submit(
            owner,
            url("mend_seats", match.stream),
            one=match.people[0],
            other=match.people[1],
            reason="me too",
            expected=seen,
        )

        assert (page.status_code, fresh(match).people[:2]) == (409, match.people[1::-1])

    @pytest.mark.parametrize("stage", [{"kind": "knockout"}, {"kind": "groups", "groups": 2}])
    def test_nobody_changes_their_place_in_a_bracket_or_their_group(self, club, referee, stage):
        here, there = draw(TournamentFactory(club=club, stages=[stage]))

        assert "can't change tables" in text_of(
            mend(referee, here, here.people[0], there.people[0])
        )
        assert mend(referee, here, *here.people[:2]).status_code == 200

    def test_what_makes_no_sense_is_refused(self, tournament, referee):
        here, there = draw(tournament)
        scored, unfinished = str(hand_of(here, POINTS)), str(hand_of(here, DEAL))

        def refusal(other, *hands):
            body = {"one": str(here.people[0]), "other": str(other), "hands": hands, "reason": "x"}
            return api(referee, "POST", f"matches/{here.stream}/seats/", body).content.decode()

        assert "same_player" in refusal(here.people[0])
        assert "not_seated" in refusal(here.stream)
        assert "not_seated" in refusal(there.people[0], scored)
        assert "open_hands" in refusal(here.people[1], scored, unfinished)
        assert fresh(here).totals == POINTS["deltas"]


def test_a_finished_tournament_takes_no_ruling(match, owner):
    hand = hand_of(match, *MISSED_PENG, POINTS)
    commands.confirm_match(system(), match.stream)
    setup.finish_tournament(system(), match.tournament)

    pages = [
        mend(owner, match, *match.people[:2]),
        mend(owner, match, *match.people[:2], hands=[hand]),
        submit(owner, url("file_appeal", match.stream, hand), seat=0, text="too late"),
        submit(owner, url("adopt_verdict", match.stream, hand), reason="newer"),
        submit(owner, url("foul", match.stream, hand, 3, 1, "missed_peng"), ruling="dismiss"),
    ]

    assert all("The tournament is finished" in text_of(page) for page in pages)


def test_the_history_tells_who_did_what_and_what_it_said_before(match, club, owner):
    volunteer = Link.objects.create(tournament=match.tournament, label="小王")
    for event in (*MISSED_PENG, POINTS):
        hand = record(match, event)["hand"]
    call_referee(by_link(match), match.stream)
    commands.on_match(
        CommandContext(volunteer.actor),
        match.stream,
        "totals",
        lambda ledger, m: ledger.append(m.stream, CallAnswered(None)),
        Action.ENTER_SHEET,
    )
    submit(owner, url("correct", match.stream, hand), points0=-2, points1=2, reason="signs")

    page = owner.get(url("history", match.stream))

    corrected, answered, called, _, run, _ = page.context["entries"]
    assert (corrected.author, corrected.reason) == (club.owner.username, "signs")
    assert (corrected.before, corrected.after) == (POINTS["deltas"], [-2, 2, 0, 0])
    assert (len(corrected.moves), len(run.moves)) == (0, 3)
    assert [each.author.say() for each in (called, answered)] == [
        "The table's link",
        "Volunteer 小王",
    ]
    submit(owner, url("record_again", match.stream, hand), dealer=0, reason="played again")
    assert "What it said before (5)" in text_of(owner.get(url("history", match.stream)))


def test_a_visitor_sees_that_a_match_was_corrected_but_not_why(club, referee, stranger):
    match = MatchFactory(club=club, public=True)
    hand, sheet = hand_of(match, POINTS), url("match", match.stream)
    record(match, DEAL)
    commands.undo_move(system(), match.stream)
    assert "corrected" not in text_of(stranger.get(sheet))

    submit(referee, url("correct", match.stream, hand), points0=1, points1=-1, reason="miscopied")

    text = text_of(stranger.get(sheet))
    assert "A referee corrected" in text
    assert "miscopied" not in text


def test_a_forfeit_that_is_owed_outlasts_a_correction(club, referee):
    match = MatchFactory(club=club, game="changpai", options={"foul": "forfeit_win"})
    record(match, DEAL, {"type": "penalty", "seat": 2, "foul": "false_win"})
    hand = hand_of(match, POINTS)

    submit(referee, url("correct", match.stream, hand), points0=1, points1=-1, reason="miscopied")

    record(match, DEAL)
    assert queries.recorded_hand(match, None).moves[0]["carry"] == {"forfeits": [2]}
