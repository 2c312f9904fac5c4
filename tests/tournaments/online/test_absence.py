"""Late, absent and withdrawn players, and the fillers who take their seats."""

import pytest

from frame.refusals import Refused
from gameplay.matches.commands import void_hand
from gameplay.models import Match
from gameplay.online import timers
from gameplay.online.interruptions import give_up_restored_deals
from ledger import jobs
from scoring.official import Deduction
from scoring.ratings.models import PlayerResult
from tests.factories import accepted, draw, state, system
from tests.gameplay.online.tables import deal, play_hand, state_of
from tests.tournaments.days import ranks
from tests.tournaments.online.stages import (
    devices_for,
    online_tournament,
    owner_of,
    play_out,
    seated,
)
from tests.web import text_of, url
from tournaments.entries import commands as entries
from tournaments.entries.penalties import penalise
from tournaments.entries.returns import return_player
from tournaments.entries.withdrawals import withdraw_player
from tournaments.online import tables

pytestmark = pytest.mark.usefixtures("table_clock")


def three_of_four(**more):
    """Number 1 has not come."""
    tournament = online_tournament(**more)
    devices, (match,) = devices_for(tournament, [2, 3, 4]), draw(tournament)
    return tournament, match, devices


def costs(tournament):
    return [(each.entry, each.deduction) for each in state(tournament).penalties]


def the_match(tournament):
    return Match.objects.get(tournament=tournament.stream)


def test_whoever_comes_within_the_grace_is_not_late(table_clock):
    tournament, match, devices = three_of_four()
    for each in seated(match, devices):
        each.ready()

    table_clock.wait(299)
    last = devices_for(tournament, [1])
    deal(seated(match, last), table_clock)

    assert play_out(match, devices | last, table_clock).confirmed
    assert costs(tournament) == []


@pytest.mark.parametrize(
    ("minutes", "paused", "cost"),
    [
        (0, 0, Deduction(10)),
        (12, 0, Deduction(20)),
        (16, 0, Deduction(forfeit=True)),
        (0, 30, Deduction(10)),
    ],
)
def test_lateness_counts_until_the_player_comes(table_clock, minutes, paused, cost):
    tournament, match, devices = three_of_four(hands=3)
    players = seated(match, devices)
    play_hand(players, table_clock)
    tables.set_paused(system(), tournament.stream, 1, True)
    table_clock.wait(60 * paused)
    tables.set_paused(system(), tournament.stream, 1, False)
    if minutes:
        tables.add_time(system(), tournament.stream, 1, minutes)
        table_clock.wait(60 * minutes)
    play_hand(players, table_clock)

    play_out(match, devices | devices_for(tournament, [1]), table_clock)

    assert costs(tournament) == [(1, cost)]


def test_a_break_in_service_makes_nobody_later(table_clock):
    tournament, match, devices = three_of_four(hands=3)
    deal(seated(match, devices), table_clock)

    stopped, table_clock.now = table_clock.now, table_clock.now + 3600
    for _ in range(2):
        timers.restart_clocks(stopped)
    play_hand(seated(match, devices), table_clock)
    play_hand(seated(match, devices), table_clock)
    play_out(match, devices | devices_for(tournament, [1]), table_clock)

    assert costs(tournament) == [(1, Deduction(10))]


def test_the_time_since_a_restored_backup_makes_nobody_later(table_clock):
    tournament, match, devices = three_of_four()
    deal(seated(match, devices), table_clock)

    table_clock.now += 3600
    give_up_restored_deals()
    tables.set_paused(system(), tournament.stream, 1, False)
    play_hand(seated(match, devices | devices_for(tournament, [1])), table_clock)

    assert costs(tournament) == [(1, Deduction(10))]


def test_a_break_in_service_takes_nothing_from_the_grace(table_clock):
    _, match, _ = three_of_four()

    table_clock.now += 200
    timers.restart_clocks(table_clock.now)

    assert state_of(match).deadline == table_clock.now + 300


def test_a_pause_in_which_a_hand_is_voided_makes_nobody_later(table_clock):
    tournament, match, devices = three_of_four()
    deal(seated(match, devices), table_clock)
    tables.set_paused(system(), tournament.stream, 1, True)
    table_clock.wait(1800)

    void_hand(system(), match.stream, state_of(match).hand, "停电")
    tables.set_paused(system(), tournament.stream, 1, False)

    assert state_of(match).deadline == table_clock.now + match.online["seconds"]
    play_hand(seated(match, devices | devices_for(tournament, [1])), table_clock)
    assert costs(tournament) == [(1, Deduction(10))]


@pytest.mark.parametrize("hands", [1, 2])
def test_whoever_comes_during_a_hand_is_late_and_is_waited_for(table_clock, hands):
    tournament, match, devices = three_of_four(hands=hands)
    players = seated(match, devices)
    deal(players, table_clock)
    (late,) = seated(match, devices_for(tournament, [1]))

    assert late.ready("1a7e").status_code == 200

    assert late.view()["position"]["events"][0]["hands"] == [None] * 4
    play_hand(players, table_clock)
    assert costs(tournament) == [(1, Deduction(10))]
    assert "1a7e" not in state_of(match).last.contributions
    if hands > 1:
        for each in players:
            each.ready()
        table_clock.wait(30)
        assert (late.view()["phase"], late.view()["away"]) == ("waiting", [False] * 4)


def test_whoever_never_comes_forfeits_with_the_result(client_of, table_clock):
    tournament, match, devices = three_of_four()

    assert play_out(match, devices, table_clock).confirmed

    assert costs(tournament) == [(1, Deduction(forfeit=True))]
    assert ranks(tournament)[1] == 4
    page = client_of(owner_of(tournament)).get(url("fouls", tournament.stream))
    assert "Never came to the online table" in text_of(page)
    accepted(withdraw_player, tournament.stream, 1)
    accepted(return_player, tournament.stream, 1)
    assert len(costs(tournament)) == 1


def test_a_referees_own_penalty_is_not_doubled(table_clock):
    tournament, match, devices = three_of_four()
    accepted(penalise, tournament.stream, 1, "lateness", 1, "停电", 5)

    play_out(match, devices, table_clock)

    assert costs(tournament) == [(1, Deduction(10))]


def test_a_bot_plays_for_a_filler_and_the_others_are_rated(table_clock):
    tournament = online_tournament(players=3)
    entries.add_filler(system(), tournament.stream)
    devices, (match,) = devices_for(tournament), draw(tournament)
    began = table_clock.now

    deal(seated(match, devices), table_clock)

    assert table_clock.now - began < 10
    assert play_out(match, devices, table_clock).confirmed
    assert (costs(tournament), sorted(ranks(tournament))) == ([], [1, 2, 3])
    jobs.catch_up()
    assert set(PlayerResult.objects.filter(rated=True).values_list("person", flat=True)) == set(
        devices
    )


def test_a_filler_takes_a_withdrawn_players_seat_and_gives_it_back(table_clock):
    tournament, first, devices = three_of_four()
    seat = first.people.index(state(tournament).entrants[1].person)

    accepted(withdraw_player, tournament.stream, 1, "filler")
    assert [bool(bot) for bot in the_match(tournament).online["bots"]] == [
        n == seat for n in range(4)
    ]
    assert state_of(first).is_over

    accepted(return_player, tournament.stream, 1)
    assert the_match(tournament).online["bots"] == [""] * 4
    play_out(the_match(tournament), devices | devices_for(tournament, [1]), table_clock)
    assert costs(tournament) == []


def test_nobody_is_reseated_during_a_hand_but_a_seat_can_stay_theirs(table_clock):
    tournament = online_tournament()
    devices, (match,) = devices_for(tournament), draw(tournament)
    deal(seated(match, devices), table_clock)

    with pytest.raises(Refused, match="A hand is being played"):
        accepted(withdraw_player, tournament.stream, 1, "filler")
    accepted(withdraw_player, tournament.stream, 1, "keep")

    leaver = devices[state(tournament).entrants[1].person].browser()
    assert "Go to my seat" in text_of(leaver.get(url("own_day", tournament.stream)))
    assert play_out(match, devices, table_clock).confirmed
