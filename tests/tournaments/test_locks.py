"""Results and commands on the whole tournament, at the same moment."""

import pytest
from django.db import connection

from frame.refusals import Refused
from gameplay.matches import commands as matches
from gameplay.matches.corrections import correct_points
from gameplay.matches.queries import hands_of
from ledger import sql
from ledger.verification import verify
from tests.factories import TournamentFactory, accepted, draw, record, state, system
from tests.ledger.test_contract import race
from tests.tournaments.days import match_of, play
from tournaments.entries import substitutes
from tournaments.rounds.commands import confirm_complete_tables

pytestmark = pytest.mark.database

WON = {"type": "result", "deltas": [3, -1, -1, -1]}


@pytest.fixture
def statements(monkeypatch):
    run, seen = sql.run, []
    monkeypatch.setattr(sql, "run", lambda text, *values: seen.append(text) or run(text, *values))
    return seen


def test_no_command_takes_a_lock_for_each_match(club, statements):
    tournament = TournamentFactory(club=club, players=12, hands=1)
    first, *_ = draw(tournament)

    def locks(command):
        statements.clear()
        command()
        return [each for each in statements if "advisory" in each or "SELECT tournament" in each]

    of_a_move = locks(lambda: record(first, WON))
    of_the_whole = locks(lambda: confirm_complete_tables(system(), tournament.stream))

    if connection.vendor == "postgresql":
        assert ["shared" in each for each in of_a_move[1:]] == [True, False]
        assert ["shared" in each for each in of_the_whole[1:]] == [False, True]
    else:
        assert of_a_move == of_the_whole == []


def test_moves_corrections_and_commands_on_the_whole_all_get_through(committing_db):
    tournament = TournamentFactory(hands=100)
    play(tournament)
    corrected, _ = match_of(tournament, 1)
    hand, playing = hands_of(corrected).get(), draw(tournament)

    def work(worker):
        for turn in range(1, 7):
            if worker < 2:
                matches.record_move(system(), playing[worker].stream, WON)
            elif worker == 2:
                accepted(substitutes.substitute, tournament.stream, 1, f"替补{turn}", 2, 2)
            else:
                points = {"deltas": [turn, 0, 0, -turn]}
                accepted(correct_points, corrected.stream, hand.id, points, "misread")

    assert not any(isinstance(each, Refused) for each in race(4, work))
    assert [result.hands for result in state(tournament).rounds[1].results] == [6, 6]
    assert verify(lambda *progress: None).findings == []
