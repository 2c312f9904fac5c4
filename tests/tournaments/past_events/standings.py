"""Entering a past event by its command."""

from datetime import date
from uuid import UUID

from sheets.files import pasted
from tests.factories import system
from tournaments.past_events.commands import TypedStandings, enter_past_event
from tournaments.past_events.reading import standings_from


def enter(club, text, day=date(2015, 10, 21), title="首届重阳杯"):
    typed = TypedStandings(standings_from(pasted(text), {}))
    return UUID(enter_past_event(system(), club.id, title, day, "daer", typed)["id"])
