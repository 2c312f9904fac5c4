"""What goes wrong on the day. Each comes from a report against another tournament system."""

from collections import Counter
from datetime import UTC, datetime, timedelta
from fractions import Fraction
from itertools import combinations

import pytest
from django.utils import timezone

from frame import uptime
from gameplay.models import Match
from ledger import jobs
from ledger.models import Job, StoredEvent
from ledger.rebuilding import rebuild
from ledger.verification import verify
from tests.factories import TournamentFactory, derived_rows, draw, finish, record, state, system
from tests.tournaments.days import correct, match_of, play, press, ranks, results, rows, tables
from tests.web import api, submit, text_of, url
from tournaments.entries import commands
from tournaments.ranking.pairing import plan_draw, seatings_for
from tournaments.rounds import cuts, drawing

SWISS_THEN_FINAL = [{"kind": "swiss", "rounds": 1}, {"kind": "final", "carry": "none"}]


def quietly(*progress):
    pass


def draws():
    return StoredEvent.objects.filter(type="tournament.rounds_drawn").count()


def test_the_draw_button_clicked_twice_draws_once(club, owner):
    tournament = TournamentFactory(club=club)

    pages = [
        press(owner, "control", tournament, "draw", key=key, number=1, seed=seed)
        for key, seed in (("one-click", "a"), ("one-click", "a"), ("another-laptop", "b"))
    ]

    assert ([page.status_code for page in pages], draws()) == ([200, 200, 409], 1)


def test_a_long_draw_is_a_job_that_draws_once_when_it_is_retried(club, owner, settings):
    tournament = TournamentFactory(
        club=club, players=48, stages=[{"kind": "schedule", "rounds": 5}]
    )
    for _ in range(2):
        page = press(owner, "control", tournament, "draw", number=1, seed="a")
    assert ("<progress" in page.content.decode(), draws()) == (True, 0)

    jobs.start_due_jobs()
    Job.objects.update(state="running")
    settings.JOB_LEASE_SECONDS = 0
    jobs.start_due_jobs()

    job = Job.objects.get(kind="draw")
    assert (job.state, job.attempts, job.done, draws()) == ("done", 2, job.total, 1)
    assert "Publish these seats" in text_of(owner.get(url("draft", tournament.stream)))


def test_round_one_corrected_after_round_three_was_drawn(club, owner):
    tournament = TournamentFactory(club=club)
    play(tournament, 2)
    draw(tournament)
    match, seated = match_of(tournament, 1, 1)
    before = ranks(tournament), tables(tournament), list(match.totals)
    points = {1: -50, max(seated): 50}

    preview = correct(owner, tournament, 1, points, accept=False)
    assert (preview.status_code, ranks(tournament)) == (409, before[0])
    sheet = correct(owner, tournament, 1, points)

    assert f"(1): from rank 1 to rank {ranks(tournament)[1]}" in text_of(preview)
    assert (ranks(tournament) != before[0], tables(tournament)) == (True, before[1])
    assert f"Corrected from {', '.join(map(str, before[2]))} to" in text_of(sheet)
    assert "the sheet was misread" in text_of(sheet)


class TestACorrectionThatChangesTheCut:
    @pytest.fixture
    def tournament(self, club):
        tournament = TournamentFactory(club=club, stages=SWISS_THEN_FINAL)
        play(tournament)
        cuts.make_cut(system(), tournament.stream, 1)
        return tournament

    def swap_second_and_third(self, client, tournament, **more):
        first, second, third, last = sorted(tables(tournament, 1)[0])
        page = correct(client, tournament, 1, {first: 9, second: -4, third: 3, last: -8}, **more)
        return page, third, second

    def test_it_is_shown_before_it_is_saved(self, tournament, owner):
        page, gained, lost = self.swap_second_and_third(owner, tournament, accept=False)

        assert f"Now due a place: 选手{gained:02} ({gained})" in text_of(page)
        assert f"No longer due one: 选手{lost:02} ({lost})" in text_of(page)

    def test_nothing_goes_on_until_the_organizer_makes_the_cut_again(self, tournament, owner):
        _, gained, lost = self.swap_second_and_third(owner, tournament)
        assert lost in state(tournament).active

        refused = press(owner, "control", tournament, "draw", number=2, seed="s")
        offered = owner.get(url("cut", tournament.stream)).context["ticked"]
        page = press(owner, "cut", tournament, "cut", stage=1, chosen=list(offered))

        assert "needs your ruling first" in text_of(refused)
        assert (gained in state(tournament).active, page.context["step"]) == (True, "draw")

    def test_once_the_final_is_seated_it_can_be_upheld_with_a_reason(self, tournament, owner):
        draw(tournament)
        finalists = tables(tournament)
        self.swap_second_and_third(owner, tournament)
        assert owner.get(url("control", tournament.stream)).context["step"] == "rule"

        page = press(owner, "control", tournament, "uphold", stage=1, reason="the final had begun")

        assert (page.context["step"], tables(tournament)) == ("collect", finalists)
        assert "the final had begun" in text_of(owner.get(url("fouls", tournament.stream)))

    def test_reopening_the_match_is_no_way_round_the_preview(self, tournament, owner):
        match, _ = match_of(tournament, 1)
        submit(owner, url("reopen_match", match.stream), reason="a hand was left out")
        loser = match.totals.index(-8)
        fields = {f"points{loser}": 90, f"points{match.totals.index(9)}": -90}

        assert "Now due a place" in text_of(submit(owner, url("points", match.stream), **fields))


def test_three_hands_in_two_players_are_in_each_others_seats(club, referee):
    tournament = TournamentFactory(club=club)
    match, (first, second, *others) = draw(tournament)[0], tables(tournament)[0]
    won = {"type": "result", "deltas": [3, -1, -1, -1]}
    record(match, won, won, won, {"type": "deal", "dealer": 0})
    one, other = match.people[:2]

    sheet = submit(
        referee, url("mend_seats", match.stream), one=one, other=other, reason="wrong chairs"
    )
    finish(match, 3, -1, -1, -1)

    assert (match.people[:2], tables(tournament)[0]) == ([other, one], [second, first, *others])
    assert [rows(tournament)[entry].tally.hand_points for entry in (first, second)] == [-4, 12]
    assert "wrong chairs" in text_of(sheet)


def test_a_substitute_for_round_two_only_survives_a_rebuild(club, owner):
    tournament = TournamentFactory(club=club)
    play(tournament)
    draw(tournament)
    press(owner, "entry", tournament, "substitute", 1, name="替补甲", first_round=2, last_round=2)
    results(tournament)
    play(tournament)
    before = rows(tournament), derived_rows()

    rebuild(quietly)

    sheets = [owner.get(url("match", match_of(tournament, 1, n)[0].stream)) for n in (1, 2, 3)]
    assert ["替补甲" in text_of(sheet) for sheet in sheets] == [False, True, False]
    assert (rows(tournament), derived_rows()) == before
    assert (before[0][1].tally.matches, before[0][1].rank) == (3, 1)


def test_eighteen_entrants_and_two_fillers(club, owner):
    tournament = TournamentFactory(club=club, players=18)
    for _ in range(2):
        press(owner, "entries", tournament, "filler")

    play(tournament, 2, strength=lambda entry: entry)

    assert [len(table) for table in tables(tournament)] == [4] * 5
    assert (sorted(ranks(tournament)), max(ranks(tournament).values()) <= 18) == (
        [*range(1, 19)],
        True,
    )
    seats = [seat for match in Match.objects.filter(round=1) for seat in match.seats]
    assert Counter(seat["rated"] for seat in seats) == {True: 18, False: 2}


def test_a_seating_by_hand_that_leaves_four_out_is_refused(club, owner):
    tournament = TournamentFactory(club=club, players=12)
    version = drawing.draw_round(system(), tournament.stream, 1, "s")["version"]
    before, typed = derived_rows(), "1 2 3 4\n５，６，７，８"

    page = press(owner, "draft", tournament, "arrange", version=version, tables=typed)

    assert "no seat and no bye: 选手09 (9), 选手10 (10), 选手11 (11), 选手12 (12)." in text_of(page)
    assert (page.status_code, derived_rows(), typed in page.content.decode()) == (400, before, True)


def test_a_penalty_stays_when_its_round_is_redrawn(club, owner):
    tournament = TournamentFactory(club=club)
    draw(tournament)
    press(
        owner,
        "penalise_player",
        tournament,
        "only",
        1,
        kind="lateness",
        round=1,
        minutes=12,
        reason="bus",
    )

    submit(owner, url("cancel_round", tournament.stream, 1))
    assert rows(tournament)[1].tally.hand_points == -20
    press(owner, "draft", tournament, "draw", number=1, seed="another", again="True")
    play(tournament)

    assert (draws(), rows(tournament)[1].tally.hand_points) == (2, 9 - 20)


def test_a_finalist_who_withdraws_leaves_the_finished_stage_as_it_was(club, owner):
    tournament = TournamentFactory(club=club, stages=SWISS_THEN_FINAL)
    play(tournament)
    cuts.make_cut(system(), tournament.stream, 1)
    address = url("leaderboard", tournament.stream) + "?round=1"
    before = text_of(owner.get(address)).split("Rank Name")[1]

    press(owner, "entry", tournament, "withdraw", 1)
    play(tournament)

    assert text_of(owner.get(address)).split("Rank Name")[1] == before
    assert 1 not in tables(tournament)[0]


class TestAPlayerWhoLeavesAfterTheDraw:
    @pytest.fixture
    def tournament(self, club):
        tournament = TournamentFactory(club=club)
        draw(tournament)
        return tournament

    def test_the_organizer_must_choose(self, tournament, owner):
        refused = api(owner, "POST", f"tournaments/{tournament.stream}/entries/1/withdrawal/", {})

        assert (refused.json()["code"], state(tournament).entrants[1].withdrawn) == (
            "seated",
            False,
        )
        assert all(
            each in refused.json()["message"] for each in ("filler", "short_table", "redraw")
        )

    def test_a_filler(self, tournament, owner):
        match, seated = match_of(tournament, 1)

        press(owner, "entry", tournament, "withdraw", 1, remedy="filler")

        match.refresh_from_db()
        assert match_of(tournament, 9) == (match, [9 if entry == 1 else entry for entry in seated])
        assert [seat["rated"] for seat in match.seats] == [entry != 1 for entry in seated]

    def test_a_short_table(self, tournament, owner):
        others = [entry for entry in match_of(tournament, 1)[1] if entry != 1]

        press(owner, "entry", tournament, "withdraw", 1, remedy="short_table")
        results(tournament)

        assert match_of(tournament, others[0])[1] == others
        assert rows(tournament)[min(others)].tally.match_points == 3
        assert (Match.objects.count(), verify(quietly).findings) == (2, [])

    def test_a_redraw(self, tournament, owner):
        press(owner, "entry", tournament, "withdraw", 1, remedy="redraw")
        assert "not playing this round: 选手01 (1)" in text_of(
            owner.get(url("draft", tournament.stream))
        )

        press(owner, "draft", tournament, "draw", number=1, seed="again", again="True")
        draw(tournament)

        assert sorted(entry for table in tables(tournament) for entry in table) == [*range(2, 9)]

    def test_once_hands_are_recorded_the_seat_stays_theirs_and_nothing_is_asked(
        self, tournament, owner
    ):
        record(match_of(tournament, 1)[0], {"type": "result", "deltas": [0, 0, 0, 0]})

        form = owner.get(url("entry", tournament.stream, 1)).context["forms"]["withdraw"]

        assert form.visible_fields() == []


@pytest.mark.parametrize("short_tables", [True, False])
def test_any_number_from_three_to_sixty_four(club, short_tables):
    plan = [{"kind": "schedule", "rounds": 2}]
    whole = state(TournamentFactory(club=club, players=64, stages=plan, short_tables=short_tables))
    everyone = whole.entrants

    for players in range(3, 65):
        whole.entrants = {entry: everyone[entry] for entry in range(1, players + 1)}
        put_out = Counter(dict.fromkeys(whole.entrants, 0))
        for seating in seatings_for(whole, plan_draw(whole, "s"), quietly):
            seated = [entry for table in seating.tables for entry in table.entries]
            assert sorted(seated + seating.byes) == [*whole.entrants]
            put_out.update(seating.byes)
            put_out.update(e for t in seating.tables if len(t.entries) < 4 for e in t.entries)
            assert max(put_out.values()) - min(put_out.values()) <= 1


def test_in_swiss_nobody_gets_a_second_bye_before_all_have_had_one(club):
    tournament = TournamentFactory(club=club, players=5)

    play(tournament, 5)

    assert [row.tally.byes for row in rows(tournament).values()] == [1] * 5


def test_more_rounds_than_can_be_drawn_without_repeats(club, stranger):
    tournament = TournamentFactory(
        club=club, public=True, stages=[{"kind": "schedule", "rounds": 2}]
    )
    play(tournament, 2)
    met = [
        {*(pair for t in tables(tournament, n) for pair in combinations(sorted(t), 2))}
        for n in (1, 2)
    ]

    page = stranger.get(url("tournament", tournament.stream, 2))

    assert page.context["report"].repeats == len(met[0] & met[1]) == 4
    assert all(f"选手{a:02}–选手{b:02}" in text_of(page) for a, b in met[0] & met[1])


@pytest.mark.parametrize(("units", "rounds", "clashes"), [("甲乙丙丁", 4, 0), ("甲甲丙丁", 1, 4)])
def test_four_units_of_four(club, owner, units, rounds, clashes):
    tournament = TournamentFactory(
        club=club, players=0, stages=[{"kind": "schedule", "rounds": rounds}]
    )
    guests = [
        (f"选手{place}{n}", f"{unit}队") for place, unit in enumerate(units) for n in range(4)
    ]
    commands.enter_guests(system(), tournament.stream, guests)

    report = press(owner, "control", tournament, "draw", number=1, seed="s").context["report"]

    assert (report.repeats, report.teammate_meetings, len(report.teammate_pairs)) == (
        0,
        clashes,
        clashes,
    )


def test_two_tie_for_first(club):
    tournament = TournamentFactory(club=club, players=8)
    first, second = draw(tournament)
    finish(first, 5, 5, -4, -6)
    assert [rows(tournament)[e].tally.match_points for e in tables(tournament)[0]] == [3, 3, 1, 0]

    finish(second, 9, 1, -4, -6)

    assert list(ranks(tournament).values())[:4] == [1, 2, 2, 4]


def test_three_tie_for_first(club, stranger):
    tournament = TournamentFactory(
        club=club, players=4, public=True, criteria=["match_points", "lots"]
    )
    finish(draw(tournament)[0], 2, 2, 2, -6)

    board = api(stranger, "GET", f"tournaments/{tournament.stream}/leaderboard/").json()
    page = text_of(stranger.get(url("leaderboard", tournament.stream)))

    assert [Fraction(row["match_points"]) for row in board] == [Fraction(7, 3)] * 3 + [0]
    assert [row["parted_by"] for row in board] == [None, "lots", "lots", "match_points"]
    assert (page.count("2.33"), page.count("Behind on: Lots")) == (3, 2)
    assert page.count("Behind on") == 2


def test_a_match_at_half_past_midnight_in_beijing(club, client_of, monkeypatch):
    monkeypatch.setattr(timezone, "now", lambda: datetime(2026, 12, 31, 16, 30, tzinfo=UTC))
    (match,) = draw(TournamentFactory(club=club, players=4, public=True))
    client = client_of(language="zh")

    assert "2027年1月1日" in text_of(client.get(url("match", match.stream)))
    assert "2027年1月1日" in text_of(client.get("/"))
    assert "2027-01-01-r1-t1" in client.get(url("download", match.stream))["Content-Disposition"]
    played_at = api(client, "GET", f"matches/{match.stream}/").json()["played_at"]
    assert played_at == "2027-01-01T00:30:00+08:00"


def test_extra_time_is_for_one_table_and_is_kept_in_the_ledger(club, referee, monkeypatch):
    tournament = TournamentFactory(club=club, minutes=50)
    draw(tournament)
    now = timezone.now()

    def after(minutes):
        monkeypatch.setattr(timezone, "now", lambda: now + timedelta(minutes=minutes))
        monkeypatch.setattr(uptime, "seconds", lambda: 60 * minutes)

    after(0)
    press(referee, "control", tournament, "start", number=1)
    after(10)
    press(referee, "control", tournament, "pause", number=1)
    press(referee, "control", tournament, "extra", number=1, table=2, minutes=7)
    after(30)
    press(referee, "control", tournament, "start", number=1)
    after(72)
    rebuild(quietly)

    (played,) = api(referee, "GET", f"tournaments/{tournament.stream}/rounds/").json()
    assert [table["seconds_left"] for table in played["tables"]] == [-120, 300]


def test_a_player_who_cannot_move_keeps_one_table_all_day(club, owner):
    plan = [
        {"kind": "swiss", "rounds": 2},
        {"kind": "groups", "rounds": 1, "players": 16},
        {"kind": "knockout", "players": 8, "advance": 2},
    ]
    tournament = TournamentFactory(club=club, players=22, stages=plan)
    press(owner, "entry", tournament, "details", 1, fixed_table=5)

    for stage, rounds in enumerate((2, 1, 2)):
        if stage:
            chosen = [*ranks(tournament)][: plan[stage]["players"]]
            cuts.make_cut(system(), tournament.stream, stage, chosen)
        play(tournament, rounds)

    assert [match_of(tournament, 1, number)[0].table for number in range(1, 6)] == [5] * 5
