"""Several tables write their penalties to one tournament at the same moment."""

import pytest

from gameplay.online import timers
from ledger.progress import quietly
from ledger.verification import verify
from tests.factories import draw, state
from tests.gameplay.online.tables import Clock, state_of
from tests.ledger.test_contract import race
from tests.tournaments.online.stages import online_tournament

pytestmark = pytest.mark.database


def test_tables_that_end_together_each_record_their_forfeits(committing_db, monkeypatch, settings):
    settings.TABLE_PACE = 0
    clock, tournament = Clock(monkeypatch), online_tournament(players=16)
    matches = draw(tournament)
    clock.now += 300

    # Nobody has come, so each table plays its whole match in one step.
    race(len(matches), lambda number: timers.move_on(matches[number].stream))

    assert all(state_of(each).is_over for each in matches)
    assert sorted(each.entry for each in state(tournament).penalties) == [*range(1, 17)]
    assert verify(quietly).findings == []
