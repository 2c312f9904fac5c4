"""What a command changes beyond what it names is shown first, and only that goes stale."""

import pytest

from clubs.models import Profile
from gameplay.matches.queries import hands_of
from tests.factories import TournamentFactory, accepted, draw, record, state, system
from tests.tournaments.days import correct, match_of, play, press, ranks, results, rows, tables
from tests.tournaments.setup.test_setup import amend
from tests.web import accept, api, submit, text_of, url
from tournaments.entries import commands, penalties
from tournaments.paperwork.commands import set_prizes
from tournaments.paperwork.prizes import Prize
from tournaments.setup.commands import finish_tournament

THEN_A_FINAL = [{"kind": "swiss"}, {"kind": "final"}]


def correction(client, match, deltas, **headers):
    path = f"matches/{match.stream}/hands/{hands_of(match).get().id}/correct/"
    return api(client, "POST", path, {"deltas": deltas, "reason": "misread"}, **headers)


def late(client, tournament, entry, number, minutes=15):
    fields = {"kind": "lateness", "round": number, "minutes": minutes, "reason": "the bus"}
    return press(client, "penalise_player", tournament, "only", entry, **fields)


class TestTheToken:
    @pytest.fixture
    def tournament(self, club):
        stages = [{"kind": "swiss", "rounds": 2}, {"kind": "final"}]
        tournament = TournamentFactory(club=club, stages=stages)
        play(tournament)
        draw(tournament)
        return tournament

    def test_play_at_another_table_leaves_it_good(self, tournament, owner):
        match, _ = match_of(tournament, 1, 1)
        turned = [-each for each in match.totals]
        preview = correction(owner, match, turned).json()

        playing, seated = match_of(tournament, 8)
        record(playing, {"type": "result", "deltas": [90 if e == 8 else -30 for e in seated]})
        again = correction(owner, match, turned).json()
        saved = correction(owner, match, turned, **{"Paiju-Accepts": preview["token"]})

        assert again["consequences"] != preview["consequences"]
        assert (saved.status_code, match_of(tournament, 1, 1)[0].totals) == (200, turned)

    def test_a_change_to_what_it_decides_shows_the_preview_again(self, tournament, owner):
        first, *_, last = sorted(tables(tournament, 1)[0])
        preview = correct(owner, tournament, 1, {first: -9, last: 9}, accept=False)
        accepted(penalties.penalise, tournament.stream, last, "conduct", 1, "noise", None, 30)

        again = accept(owner, preview)

        assert (again.status_code, "no longer the one that you accepted" in text_of(again)) == (
            409,
            True,
        )
        assert f"({last}): hand points from −38 to −21" in text_of(again)

    def test_it_covers_the_cut_once_no_table_can_move_that(self, tournament, owner):
        def decided():
            page = correct(
                owner, tournament, 1, {1: -90, max(match_of(tournament, 1, 1)[1]): 90}, accept=False
            )
            return " ".join(line.say() for line in page.context["consequences"].decided)

        during = decided()
        results(tournament)

        assert ("due a place" in during, "due a place" in decided()) == (False, True)


class TestLatenessBetweenRounds:
    @pytest.fixture
    def tournament(self, club):
        tournament = TournamentFactory(club=club, players=4)
        play(tournament)
        return tournament

    def test_the_form_offers_the_coming_round(self, tournament, referee):
        offered = referee.get(url("penalise_player", tournament.stream, 1)).context["forms"]["only"]

        page = late(referee, tournament, 1, offered["round"].value())

        assert (page.status_code, state(tournament).penalties[0].round) == (200, 2)
        assert [row.tally.match_points for row in rows(tournament).values()] == [4, 2, 1, 0]

    def test_during_a_round_it_offers_that_round_and_asks_nothing(self, tournament, referee):
        draw(tournament)
        offered = referee.get(url("penalise_player", tournament.stream, 1)).context["forms"]["only"]

        assert (offered["round"].value(), late(referee, tournament, 1, 2).status_code) == (2, 200)

    def test_the_confirmed_round_is_previewed_in_names_and_figures(self, tournament, referee):
        body = {"entry": 1, "kind": "lateness", "round": 1, "minutes": 15, "reason": "the bus"}
        path = f"tournaments/{tournament.stream}/penalties/"

        preview = api(referee, "POST", path, body, **{"Idempotency-Key": "k"})
        assert (preview.status_code, state(tournament).penalties) == (409, [])
        headers = {"Idempotency-Key": "k", "Paiju-Accepts": preview.json()["token"]}
        saved = api(referee, "POST", path, body, **headers)

        line = "Round 1, 选手02 (2): match points from 2 to 4."
        assert line in preview.json()["consequences"]
        assert (saved.status_code, rows(tournament)[2].tally.match_points) == (201, 4)


def test_a_prize_that_passes_to_another_is_named(club, owner):
    tournament = TournamentFactory(club=club, players=4, stages=[{"kind": "swiss"}])
    set_prizes("system", tournament.stream, [Prize("冠军", count=1)])
    play(tournament)

    fields = {"kind": "disqualification", "round": 1, "reason": "marked cards"}
    page = press(owner, "penalise_player", tournament, "only", 1, **fields)

    assert "冠军. Now wins it: 选手02 (2). No longer wins it: 选手01 (1)." in text_of(page)


def test_a_withdrawal_that_moves_another_into_the_cut_is_shown(club, owner):
    tournament = TournamentFactory(club=club, stages=THEN_A_FINAL)
    play(tournament)

    assert "No longer due one: 选手01 (1)" in text_of(
        press(owner, "entry", tournament, "withdraw", 1)
    )


def test_a_smaller_cut_after_the_stage_is_shown(club, owner):
    tournament = TournamentFactory(
        club=club, stages=[{"kind": "swiss"}, {"kind": "swiss", "players": 4}]
    )
    play(tournament)

    page = amend(owner, tournament, stage1_players=2)

    assert ("No longer due one" in text_of(page), state(tournament).next_stage.players) == (True, 4)


def test_turning_check_in_on_during_play_names_who_is_left_out(club, owner):
    tournament = TournamentFactory(club=club, players=4)
    commands.check_in(system(), tournament.stream, [1, 2, 3])
    play(tournament)

    assert "until checked in: 选手04 (4)." in text_of(amend(owner, tournament, check_in="on"))


def test_another_unit_takes_the_results_along(club, owner):
    tournament = TournamentFactory(club=club, players=4)
    for entry, unit in ((1, "甲队"), (2, "乙队")):
        assert press(owner, "entry", tournament, "details", entry, unit=unit).status_code == 200
    play(tournament)

    page = press(owner, "entry", tournament, "details", 1, unit="乙队")

    assert "选手01 (1) so far move from team 甲队 to team 乙队" in text_of(page)
    assert "Team 乙队: total from 2 to 6, rank from 2 to 1" in text_of(page)
    assert state(tournament).entrants[1].unit_name == "甲队"


def test_a_substitute_for_a_round_already_played_is_shown_and_can_be_undone(club, owner):
    tournament = TournamentFactory(club=club, players=4)
    play(tournament)
    people, rounds = match_of(tournament, 1)[0].people, {"first_round": 1, "last_round": 1}

    page = press(owner, "entry", tournament, "substitute", 1, name="替补甲", **rounds)
    accept(owner, page)
    changed = match_of(tournament, 1)[0].people
    accept(owner, press(owner, "entry", tournament, "substitute", 1, name="", **rounds))

    assert "played by 替补甲, not 选手01" in text_of(page)
    assert changed != people == match_of(tournament, 1)[0].people


def test_so_is_one_for_a_match_that_has_begun(club, owner):
    tournament = TournamentFactory(club=club, players=4)
    record(draw(tournament)[0], {"type": "result", "deltas": [3, -1, -1, -1]})

    page = press(owner, "entry", tournament, "substitute", 1, name="替补甲", first_round=1)

    assert ("played by 替补甲" in text_of(page), state(tournament).substitutes) == (True, [])


def test_a_reopening_that_would_move_a_prize_is_shown(club, owner):
    tournament = TournamentFactory(club=club, players=4)
    set_prizes("system", tournament.stream, [Prize("女子奖", count=1, eligible="female")])
    women = [state(tournament).entrants[entry].person for entry in (1, 2)]
    Profile.objects.filter(person__in=women).update(sex="female")
    play(tournament)
    finish_tournament(system(), tournament.stream)
    Profile.objects.filter(person=women[0]).update(sex="")

    page = press(owner, "reopen_tournament", tournament, "only", reason="a late appeal")

    assert "女子奖. Now wins it: 选手02 (2). No longer wins it: 选手01 (1)." in text_of(page)


def test_taking_back_a_round_with_a_confirmed_walkover_is_shown(club, owner):
    tournament = TournamentFactory(club=club, players=2, table_size=2)
    draw(tournament)
    penalties.penalise(system(), tournament.stream, 1, "forfeit", 1, "absent")
    assert press(owner, "control", tournament, "confirm").status_code == 200

    page = submit(owner, url("cancel_round", tournament.stream, 1))

    assert ("match points from 2 to 0" in text_of(page), ranks(tournament)[2]) == (True, 1)
