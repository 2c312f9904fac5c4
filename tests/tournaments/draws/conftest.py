import pytest

from tournaments.draws import schedule, swiss


@pytest.fixture
def brief_search(monkeypatch):
    """For what must hold however soon the search gives up."""
    monkeypatch.setattr(schedule, "_MOST_EFFORT", 3000)
    monkeypatch.setattr(swiss, "_MOST_EFFORT", 3000)
    monkeypatch.setattr(swiss, "_WIDEST", 4)
    monkeypatch.setattr(swiss, "_CRAMPED_WIDENING", 1)
    monkeypatch.setattr(swiss, "_MOST_PASSES", 1)
