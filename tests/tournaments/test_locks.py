"""Results and commands on the whole tournament, at the same moment."""

import pytest
from django.db import connection

from frame.refusals import Refused
from gameplay.matches import commands as matches
from gameplay.matches.corrections import correct_points
from gameplay.matches.queries import hands_of
from gameplay.models import Match
from ledger import sql
from ledger.progress import quietly
from ledger.rebuilding import rebuild
from ledger.store import SYSTEM
from ledger.verification import verify
from tests.factories import TournamentFactory, accepted, draw, record, state, system
from tests.ledger.test_contract import race
from tests.tournaments.archive.archives import elsewhere
from tests.tournaments.days import match_of, play
from tournaments.archive.exporting import export_archive
from tournaments.archive.format import Archive
from tournaments.archive.importing import import_archive
from tournaments.entries import substitutes
from tournaments.rounds.commands import confirm_complete_tables, publish_round
from tournaments.rounds.drawing import draw_round
from tournaments.setup.commands import finish_tournament

pytestmark = pytest.mark.database

WON = {"type": "result", "deltas": [3, -1, -1, -1]}


@pytest.fixture
def held(monkeypatch):
    """Runs a command, and gives the modes of the most advisory locks that it held at a commit."""
    if connection.vendor != "postgresql":
        pytest.skip("SQLite has one lock.")
    own = "SELECT locktype, mode FROM pg_locks WHERE pid = pg_backend_pid() ORDER BY 1, 2"
    commit, seen = connection.commit, []
    monkeypatch.setattr(connection, "commit", lambda: seen.append(sql.run(own)) or commit())

    def run(command, *arguments):
        seen.clear()
        command(*arguments)
        # There is one for each table and index that is used, too. Any other kind could grow.
        kinds = [[lock for lock in locks if lock[0] != "relation"] for locks in seen]
        assert all(len(locks) <= 6 for locks in kinds)
        return max(([m for kind, m in locks if kind == "advisory"] for locks in kinds), key=len)

    return run


def test_no_command_takes_a_lock_for_each_match(committing_db, held):
    tournament = TournamentFactory(players=40, hands=1)
    stream, one_of_each = tournament.stream, ["ExclusiveLock", "ShareLock"]
    version = draw_round(system(), stream, 1, "seed")["version"]

    assert held(publish_round, system(), stream, 1, version) == one_of_each
    for match in Match.objects.filter(tournament=stream):
        assert held(record, match, WON) == one_of_each
    assert held(confirm_complete_tables, system(), stream) == one_of_each
    correction = (match.stream, hands_of(match).get().id, {"deltas": [1, -1, 0, 0]}, "misread")
    assert held(accepted, correct_points, *correction) == ["ExclusiveLock"] * 2
    assert held(finish_tournament, system(), stream) == one_of_each
    assert len(held(rebuild, quietly)) == 2


def test_an_import_takes_no_lock_for_each_match(committing_db, held):
    with elsewhere():
        tournament = TournamentFactory(players=40, hands=1)
        play(tournament)
        finish_tournament(system(), tournament.stream)
        data = export_archive(SYSTEM, tournament.stream)

    assert held(import_archive, SYSTEM, Archive(data)) == ["ExclusiveLock"]
    assert Match.objects.filter(confirmed=True).count() == 10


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
