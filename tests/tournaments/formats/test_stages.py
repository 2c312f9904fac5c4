"""Each kind of stage, the cuts between them, and drafts."""

import json
from fractions import Fraction
from itertools import combinations, pairwise

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from gameplay.rules.chance import Chance
from ledger.models import StoredEvent, Stream
from ledger.rebuilding import rebuild
from ledger.verification import verify
from tests.clubs.rosters.importing import preview
from tests.factories import TournamentFactory, derived_rows, draw, finish, record, state, system
from tests.tampering import drop_triggers
from tests.tournaments.days import correct, play, press, ranks, results, rows, tables
from tests.web import api, submit, text_of, url
from tournaments.entries import commands, withdrawals
from tournaments.ranking.cuts import shortlist
from tournaments.ranking.next_step import next_step
from tournaments.rounds import cuts, drawing


def quietly(*progress):
    pass


def cut(tournament):
    now = state(tournament)
    best = [row.entrant.number for row in shortlist(now, now.stage_number + 1).table]
    cuts.make_cut(system(), tournament.stream, now.stage_number + 1, best[: now.next_stage.players])


def drafted(owner, tournament, seed="s", **more):
    number = state(tournament).next_round
    return press(owner, "draft", tournament, "draw", number=number, seed=seed, **more).context[
        "draft"
    ]


def test_a_fixed_schedule_has_no_repeats_and_is_published_round_by_round(club, stranger):
    plan = [{"kind": "schedule", "rounds": 5}]
    tournament = TournamentFactory(club=club, players=16, public=True, stages=plan)
    play(tournament)
    found = text_of(stranger.get(url("find_seat", tournament.stream) + "?q=7"))
    play(tournament, 4)

    pairs = [
        p for n in range(1, 6) for t in tables(tournament, n) for p in combinations(sorted(t), 2)
    ]
    assert (len(set(pairs)), found.count("Planned")) == (120, 4)
    assert StoredEvent.objects.filter(type="tournament.rounds_drawn").count() == 1


def test_swiss_seats_the_leaders_together_once_every_result_is_in(club, owner):
    tournament = TournamentFactory(club=club, players=16)
    draw(tournament)
    assert "not confirmed yet" in text_of(
        press(owner, "control", tournament, "draw", number=2, seed="s")
    )
    results(tournament)
    winners = sorted(min(table) for table in tables(tournament))

    draw(tournament)

    assert sorted(tables(tournament)[0]) == winners


def test_groups_play_among_themselves_and_send_on_their_best(club, stranger):
    plan = [{"kind": "groups", "groups": 2, "rounds": 2}, {"kind": "final"}]
    tournament = TournamentFactory(club=club, players=16, public=True, stages=plan)
    play(tournament, 2)
    groups = state(tournament).rounds[0].layout.groups

    cut(tournament)

    assert all(any({*t} <= {*g} for g in groups) for n in (1, 2) for t in tables(tournament, n))
    assert [len({*state(tournament).active} & {*group}) for group in groups] == [2, 2]
    assert "Group 2, place 1 Goes on" in text_of(
        stranger.get(url("leaderboard", tournament.stream))
    )


@pytest.mark.parametrize(("carry", "share"), [("all", 1), ("half", Fraction(1, 2)), ("none", 0)])
def test_points_are_carried_over(club, carry, share):
    tournament = TournamentFactory(
        club=club, stages=[{"kind": "swiss"}, {"kind": "final", "carry": carry}]
    )
    play(tournament)
    cut(tournament)

    play(tournament)

    best = rows(tournament)[1].tally
    assert (best.match_points, best.hand_points) == (4 * share + 4, 9 * share + 9)
    assert [row.stage for row in rows(tournament).values()] == [1] * 4 + [0] * 4
    assert list(rows(tournament).values())[4].parted_by == "stage"


@pytest.mark.parametrize(
    ("players", "size", "advance"), [(11, 2, 1), (10, 3, 1), (7, 3, 2), (22, 4, 1), (13, 4, 2)]
)
def test_in_a_knockout_the_best_seeds_meet_last(club, stranger, players, size, advance):
    plan = [{"kind": "knockout", "advance": advance, "table_size": size}]
    tournament = TournamentFactory(club=club, players=players, public=True, stages=plan)
    empty = stranger.get(url("bracket", tournament.stream))

    while next_step(state(tournament), False, False) != "finish":
        play(tournament)

    assert sorted(tables(tournament)[0]) == [*range(1, size + 1)]
    assert list(ranks(tournament).items())[:size] == [(seed, seed) for seed in range(1, size + 1)]
    assert b"Awaiting place 1" in empty.content
    assert b"Awaiting" not in stranger.get(url("bracket", tournament.stream)).content


def test_a_knockout_tie_goes_to_the_higher_seed_and_an_empty_seat_is_a_walkover(club, owner):
    tournament = TournamentFactory(
        club=club, players=4, table_size=2, stages=[{"kind": "knockout"}]
    )
    for match in draw(tournament):
        finish(match, 0, 0)
    press(owner, "entry", tournament, "withdraw", 1)

    assert draw(tournament) == []

    assert next(iter(ranks(tournament))) == 2
    assert owner.get(url("control", tournament.stream)).context["step"] == "finish"


def test_a_correction_that_changes_who_won_a_knockout_table_needs_a_ruling(club, owner):
    tournament = TournamentFactory(
        club=club, players=4, table_size=2, stages=[{"kind": "knockout"}]
    )
    play(tournament, 2)

    correct(owner, tournament, 1, {1: -5, 4: 5})

    refused = text_of(press(owner, "control", tournament, "finish"))
    assert "Round 2. Now due a place: 选手04 (4). No longer due one: 选手01 (1)." in refused
    page = press(owner, "control", tournament, "uphold", stage=0, round=2, reason="too late")
    assert (page.context["step"], ranks(tournament)[1]) == ("finish", 1)


def test_a_tie_for_the_last_place_of_a_cut_is_the_organizers_to_settle(club, owner):
    tournament = TournamentFactory(
        club=club, stages=[{"kind": "swiss"}, {"kind": "final", "players": 3}]
    )
    play(tournament)
    first, second, third, fourth, fifth, *_ = ranks(tournament)

    undecided = api(owner, "POST", f"tournaments/{tournament.stream}/cuts/", {"stage": 1})
    against = press(owner, "cut", tournament, "cut", stage=1, chosen=[first, second, fifth])
    press(owner, "cut", tournament, "cut", stage=1, chosen=[first, second, fourth])

    assert (undecided.json()["code"], f"({third})" in undecided.json()["message"]) == ("tie", True)
    assert "Give a reason" in text_of(against)
    assert state(tournament).active == [first, second, fourth]
    assert "only for those who qualified" in text_of(
        preview(owner, url("import_entries", tournament.stream), text="甲")
    )
    assert press(owner, "cut", tournament, "cancel").context["step"] == "cut"


class TestDrafts:
    def test_one_is_private_and_can_be_redrawn_swapped_and_then_published(
        self, club, owner, stranger
    ):
        tournament = TournamentFactory(club=club, public=True)
        first, second = (
            drafted(owner, tournament, "a"),
            drafted(owner, tournament, "b", again="True"),
        )
        one, other = (table.entries[0] for table in second.seating.tables)
        assert "选手" not in text_of(stranger.get(url("tournament", tournament.stream)))

        swapped = press(
            owner, "draft", tournament, "swap", version=second.version, one=one, other=other
        )
        unseen = press(owner, "draft", tournament, "publish", number=1, version=second.version)
        press(
            owner,
            "draft",
            tournament,
            "publish",
            number=1,
            version=swapped.context["draft"].version,
        )

        assert (first.seating != second.seating, unseen.status_code) == (True, 409)
        assert [table[0] for table in tables(tournament)] == [other, one]
        assert "Changed by hand" in text_of(stranger.get(url("tournament", tournament.stream)))

    @pytest.mark.parametrize(
        ("typed", "words"),
        [
            ("1 2 3 4\n4 5 6 7 8", "placed twice"),
            ("1 2 3 4 5\n6 7 8", "can't make one table"),
            ("1 2 3 4\n5 6 7 80", "No player has the number 80"),
            ("1 2 3 4\n五 6 7 8", "“五” is not"),
        ],
    )
    def test_a_bad_seating_by_hand(self, club, owner, typed, words):
        tournament = TournamentFactory(club=club)
        version = drafted(owner, tournament).version

        assert words in text_of(
            press(owner, "draft", tournament, "arrange", version=version, tables=typed)
        )

    def test_a_swiss_draft_is_not_published_after_a_correction_changed_the_order(self, club, owner):
        tournament = TournamentFactory(club=club)
        play(tournament)
        version = drafted(owner, tournament).version
        table = tables(tournament)[0]
        correct(owner, tournament, 1, {min(table): -9, max(table): 9})

        assert "Draw again" in text_of(
            press(owner, "draft", tournament, "publish", number=2, version=version)
        )
        assert len(state(tournament).rounds) == 1

    def test_a_round_with_a_hand_cannot_be_taken_back(self, club, owner):
        tournament = TournamentFactory(club=club)
        record(draw(tournament)[1], {"type": "deal", "dealer": 0})

        assert "Table 2 has recorded" in text_of(
            submit(owner, url("cancel_round", tournament.stream, 1))
        )

    def test_anyone_can_repeat_a_published_draw(self, club, stranger, paiju):
        tournament = TournamentFactory(club=club, players=22, public=True)
        play(tournament, 2)

        for number in (1, 2):
            request = stranger.get(url("draw_request", tournament.stream, number, 1)).content
            (repeated,) = json.loads(paiju("draw", "--json", stdin=request).out)["rounds"]
            assert [[*map(int, table)] for table in repeated] == tables(tournament, number)


def test_verify_repeats_the_draws_and_misses_no_match(club, monkeypatch):
    tournament = TournamentFactory(club=club)
    match = draw(tournament)[0]
    rigged = drawing.seatings_for
    monkeypatch.setattr(
        drawing,
        "seatings_for",
        lambda now, order, progress: rigged(now, drawing.plan_draw(now, "rigged"), progress),
    )
    other = TournamentFactory(club=club)
    draw(other)
    drop_triggers()
    StoredEvent.objects.filter(stream=match.stream).delete()
    Stream.objects.filter(id=match.stream).delete()

    found = {each.stream: each.cause.say() for each in verify(quietly).findings}

    assert found == {
        str(match.stream): "the event is missing.",
        str(other.stream): "the draw does not follow from its seed.",
    }


def test_standings_take_the_same_queries_for_any_field(club, stranger):
    counts = []
    for players in (8, 80):
        tournament = TournamentFactory(club=club, players=players, public=True)
        play(tournament)
        with CaptureQueriesContext(connection) as made:
            assert (
                len(stranger.get(url("leaderboard", tournament.stream)).context["rows"]) == players
            )
        counts.append(len(made))

    assert counts[0] == counts[1]


STAGES = st.fixed_dictionaries(
    {
        "kind": st.sampled_from(["schedule", "swiss", "groups", "knockout"]),
        "rounds": st.integers(1, 2),
        "carry": st.sampled_from(["all", "half", "none"]),
        "advance": st.integers(1, 2),
    }
)


@pytest.mark.slow
@settings(max_examples=12, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(STAGES, min_size=2, max_size=3), st.integers(14, 23), st.integers(0, 10**6))
def test_stages_chain_in_any_order(club, owner, stages, players, seed):
    chance = Chance(str(seed))
    plan = [stage | {"players": top} for stage, top in zip(stages, (None, 11, 8), strict=False)]
    with transaction.atomic():
        tournament = TournamentFactory(
            club=club, players=players, stages=[*plan, {"kind": "final"}]
        )
        commands.add_filler(system(), tournament.stream)
        withdrawals.withdraw_player(system(), tournament.stream, 1 + chance.below(players))
        while (step := next_step(state(tournament), False, False)) != "finish":
            cut(tournament) if step == "cut" else play(
                tournament, strength=lambda _: chance.below(999)
            )
        before = derived_rows()
        rebuild(quietly)

        final = list(rows(tournament).values())
        assert (derived_rows(), verify(quietly).findings) == (before, [])
        assert {row.entrant.number for row in final[:4]} == {*tables(tournament)[0]}
        assert len(final) == players - 1
        for place, (above, row) in enumerate(pairwise(final), 2):
            assert row.rank == (place if row.parted_by else above.rank)
        for page in ("leaderboard", "chart", "control", "projector", "tournament"):
            assert owner.get(url(page, tournament.stream)).status_code == 200
        transaction.set_rollback(True)
