"""Whatever Paiju itself recorded must pass the proof."""

import pytest

from clubs.members.merging import merge
from gameplay.appeals.commands import file_appeal, rule_on_appeal
from gameplay.desk.seats import mend_seats
from gameplay.matches import commands as gameplay
from gameplay.matches.queries import hands_of
from gameplay.rules.record import write_record
from gameplay.rules.registry import GAMES, usual_seats
from gameplay.rules.simulation import as_observed, simulate_hands
from ledger.store import SYSTEM
from tests.factories import (
    ClubFactory,
    TournamentFactory,
    accepted,
    add_members,
    draw,
    state,
    system,
)
from tests.tournaments.archive.archives import PRIVATE, elsewhere, files_in
from tests.tournaments.days import results, rows
from tests.tournaments.paperwork.events import entered, play_out
from tournaments.archive.exporting import export_archive
from tournaments.archive.format import Archive
from tournaments.archive.importing import import_archive
from tournaments.entries import removal, returns, withdrawals
from tournaments.setup import commands


def table_of(tournament):
    return [
        (r.entrant.name, r.entrant.unit_name, r.rank, r.tally) for r in rows(tournament).values()
    ]


def assert_travels(play):
    with elsewhere():
        tournament = play(ClubFactory())
        data, standings = export_archive(SYSTEM, tournament.stream), table_of(tournament)
    proof = import_archive(SYSTEM, Archive(data)).proof
    assert proof.findings == []
    assert table_of(tournament) == standings
    assert PRIVATE[3] not in b"".join(files_in(data).values()).decode()
    return proof


def test_a_removed_entry_and_withdrawals_that_were_undone(db):
    def play(club):
        tournament = TournamentFactory(club=club, players=5)
        removal.remove_entry(system(), tournament.stream, 2)
        draw(tournament)
        for remedy in ("filler", "short_table", "redraw"):
            withdrawals.withdraw_player(system(), tournament.stream, 1, remedy)
            accepted(returns.return_player, tournament.stream, 1)
        results(tournament)
        commands.finish_tournament(system(), tournament.stream)
        return tournament

    assert assert_travels(play).draws == 1


def test_groups_and_a_knockout_with_lots(db):
    def play(club):
        stages = [{"kind": "groups", "rounds": 1}, {"kind": "knockout", "players": 6, "advance": 2}]
        tournament = entered(club, 11, stages=stages, criteria=["match_points", "lots"])
        play_out(tournament)
        return tournament

    assert assert_travels(play).draws >= 3


def test_absences_mended_seats_an_appeal_a_merge_and_a_second_finish(db):
    def play(club):
        tournament = TournamentFactory(club=club, players=12)
        stream = tournament.stream
        first, second, _ = draw(tournament)
        mend_seats(system(), first.stream, first.people[0], second.people[1], [], PRIVATE[3])
        tables = state(tournament).rounds[0].seating.tables
        withdrawals.withdraw_player(system(), stream, tables[1].entries[0], "filler")
        withdrawals.withdraw_player(system(), stream, tables[2].entries[0], "short_table")
        results(tournament)
        commands.finish_tournament(system(), stream)
        commands.reopen_tournament(system(), stream, PRIVATE[3])
        filed = file_appeal(system(), first.stream, hands_of(first).get().id, 0, PRIVATE[3])
        rule_on_appeal(system(), first.stream, filed["appeal"], False, PRIVATE[3])
        commands.finish_tournament(system(), stream)
        merge(system(), club.id, add_members(club, 1)[0], first.people[1])
        return tournament

    assert assert_travels(play).by_hand == 4


@pytest.mark.parametrize("game", GAMES)
def test_every_games_hands_are_replayed(db, game):
    def play(club):
        seats = usual_seats(GAMES[game])
        tournament = TournamentFactory(club=club, game=game, players=seats, table_size=seats)
        (match,) = draw(tournament)
        known, observed = simulate_hands(match.rules, 2, "archive")
        moves = [*known, *as_observed(match.rules, observed)]
        record = "".join(write_record(match.rules, [""] * seats, moves))
        gameplay.upload_record(system(), match.stream, record.encode())
        gameplay.confirm_match(system(), match.stream)
        commands.finish_tournament(system(), tournament.stream)
        return tournament

    assert assert_travels(play).hands == 2
