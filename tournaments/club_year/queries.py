"""Who played when in a club's year, in the same few queries for any club."""

from collections.abc import Collection
from datetime import date
from uuid import UUID

from django.db.models import Q, QuerySet
from django.utils import timezone

from clubs.aliases import Aliases, aliases_of
from clubs.models import Person, Profile
from frame.phrases import phrase
from frame.refusals import require_within
from gameplay.models import Match
from tournaments.club_year.figures import Evening, Event, Particulars, Year, count_year
from tournaments.models import Entry, Substitute, Unit
from tournaments.nights.attendance import nights_between
from tournaments.nights.models import NightTable
from tournaments.past_events.models import FinalPlace
from tournaments.past_events.queries import past_events_of
from tournaments.queries import tournaments
from tournaments.results.dates import FIRST_YEAR, LAST_YEAR
from tournaments.results.queries import dates_in


def year_of(club: UUID, year: int | None) -> Year:
    """This year, unless another is named. It does not ask who is reading."""
    require_within("bad_year", phrase("Year"), year, FIRST_YEAR, LAST_YEAR)
    year, aliases = year or timezone.localdate().year, aliases_of(club)
    events = [*_tournaments(club, year, aliases), *_past_events(club, year, aliases)]
    nights = _nights(club, year, aliases)
    people = {p for each in events for p in each.players} | {p for n in nights for p in n.people}
    return count_year(year, events, nights, _particulars(club, people))


def _played(club: UUID) -> QuerySet[Match]:
    return Match.objects.filter(Q(hands__gt=0) | Q(confirmed=True), club=club)


def _tournaments(club: UUID, year: int, aliases: Aliases) -> list[Event]:
    held = {each.stream: each for each in tournaments().filter(club=club)}
    days = {
        (stream, number): dated.day
        for stream, rounds in dates_in([*held.values()]).items()
        for number, dated in rounds.items()
        if dated.day.year == year
    }
    streams = {stream for stream, _ in days if stream}
    units = _units_of_players(streams)
    matches = _played(club).filter(tournament__in=streams)
    events: dict[UUID, Event] = {}
    for stream, number, seats in matches.values_list("tournament", "round", "seats"):
        if stream and (day := days.get((stream, number or 0))):
            one = held[stream]
            event = events.get(stream) or Event(stream, one.title.text, one.game.id, day, {})
            events[stream] = event._replace(day=min(day, event.day))
            for person in (UUID(seat["person"]) for seat in seats):
                if (stream, person) in units:
                    event.players[aliases[person]] = units[stream, person]
    return [*events.values()]


def _units_of_players(streams: Collection[UUID]) -> dict[tuple[UUID, UUID], str]:
    """By tournament and person. A substitute has their entry's, and a filler is no player."""
    names = dict(Unit.objects.filter(tournament__in=streams).values_list("id", "name"))
    entries = Entry.objects.filter(stream__in=streams, filler=False, removed=False)
    by_entry, found = {}, {}
    for stream, number, person, unit in entries.values_list("stream", "number", "person", "unit"):
        by_entry[stream, number] = found[stream, person] = names.get(unit, "") if unit else ""
    substitutes = Substitute.objects.filter(stream__in=streams)
    for stream, number, person in substitutes.values_list("stream", "entry", "person"):
        found.setdefault((stream, person), by_entry.get((stream, number), ""))
    return found


def _past_events(club: UUID, year: int, aliases: Aliases) -> list[Event]:
    held = past_events_of(club).filter(day__year=year)
    events = {e.id: Event(e.id, e.title, e.game, e.day, {}, is_by_standings=True) for e in held}
    places = FinalPlace.objects.filter(event__in=events)
    for event, person, unit in places.values_list("event", "person", "unit"):
        events[event].players[aliases[person]] = unit
    return [*events.values()]


def _nights(club: UUID, year: int, aliases: Aliases) -> list[Evening]:
    """A club table of no night belongs to its day's, or makes that day one. Not an online one."""
    held = nights_between(club, date(year, 1, 1), date(year, 12, 31))
    nights = [Evening(each.day, set(each.people)) for each in held]
    by_day = {each.day: each for each in nights}
    tables = _played(club).filter(tournament=None, online__isnull=True, played_at__year=year)
    loose = tables.exclude(stream__in=NightTable.objects.values("match"))
    for time, seats in loose.values_list("played_at", "seats"):
        if (day := timezone.localdate(time)) not in by_day:
            by_day[day] = Evening(day, set())
            nights.append(by_day[day])
        by_day[day].people.update(aliases[UUID(seat["person"])] for seat in seats)
    return nights


def _particulars(club: UUID, people: Collection[UUID]) -> dict[UUID, Particulars]:
    profiles = Profile.objects.filter(club=club).values_list("pk", "unit", "sex", "birth_year")
    details = {each[0]: each[1:] for each in profiles}
    names = Person.objects.filter(id__in=people).values_list("id", "name")
    return {person: Particulars(name, *details.get(person, ())) for person, name in names}
