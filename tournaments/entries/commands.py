"""Entering members, guests and fillers, changing their entries, and checking them in."""

from collections.abc import Mapping, Sequence
from uuid import UUID

from clubs.access.permissions import May
from clubs.aliases import aliases_of
from clubs.members.details import clean_details
from clubs.members.profiles import write_guests
from clubs.models import LONGEST_NAME, LONGEST_TITLE, Membership, Person
from clubs.names.details import Details
from clubs.names.namesakes import taken_as_another
from clubs.names.pinyin import plain
from clubs.names.spelling import spelling_key
from clubs.queries import members_of, profiles_of
from frame.phrases import phrase
from frame.refusals import Refused
from frame.text_input import clean_line
from ledger.store import Answer, CommandContext, Ledger
from tournaments import queries
from tournaments.commands import on_tournament
from tournaments.domain import events
from tournaments.domain.regulations import MOST_ENTRIES
from tournaments.domain.state import TournamentState
from tournaments.entries.identities import Identities
from tournaments.formats.registry import format_of
from tournaments.models import Entry, Tournament, Unit

MOST_FILLERS = 64
# The same in both languages, since a name is stored once.
FILLER_NAME = "补位选手 Filler"
# With the one that tournaments of 0.1.0 have stored.
FILLER_NAMES = (FILLER_NAME, "陪打 Filler")
_ONLY_MEMBERS = phrase("Only the club's members can be entered.")


def enter_members(
    ctx: CommandContext, stream: UUID, people: Sequence[UUID], unit: str = ""
) -> Answer:
    """Each for their own unit, unless one is given. Anyone already entered stays as they are."""

    def decide(ledger: Ledger, state: TournamentState) -> Answer:
        if not people:
            raise Refused("nobody", phrase("Choose at least one member."))
        club = Tournament.objects.get(stream=stream).club
        own_units = dict(members_of(club).values_list("person_id", "unit"))
        if not own_units.keys() >= set(people):
            raise Refused("not_a_member", _ONLY_MEMBERS)
        known, units = Identities(state), Units(stream)
        new = [
            (person, units.id_of(unit or own_units[person]))
            for person in dict.fromkeys(people)
            if person not in known.entered
        ]
        for person, _ in new:
            name = known.people[person]["name"]
            ledger.preview.ask(*taken_as_another(name, known.guests_like(person)))
        return {"entries": enter(ledger, state, new)}

    return on_tournament(ctx, stream, ("enter", people, unit), decide)


def enter_guests(
    ctx: CommandContext, stream: UUID, guests: Sequence[tuple[str, str]], namesakes: bool = False
) -> Answer:
    """Each is a name and a unit, which may be empty. One whom the club knows is entered as such.

    With `namesakes`, all are new people.
    """

    def decide(ledger: Ledger, state: TournamentState) -> Answer:
        if not 1 <= len(guests) <= MOST_ENTRIES:
            cause = phrase("Give from 1 to %(limit)s names at a time.", limit=MOST_ENTRIES)
            raise Refused("bad_count", cause)
        rows = [clean_details({"name": name, "unit": unit}) for name, unit in guests]
        known = [None] * len(rows) if namesakes else Identities(state).of_guests(rows)
        strangers = [Person(name=r["name"]) for r, who in zip(rows, known, strict=True) if not who]
        made, units = iter(Person.objects.bulk_create(strangers)), Units(stream)
        new = [
            (person or next(made).id, units.id_of(row["unit"]))
            for person, row in zip(known, rows, strict=True)
        ]
        return {"entries": enter(ledger, state, new)}

    return on_tournament(ctx, stream, ("guests", guests, namesakes), decide)


def enter_people(ctx: CommandContext, stream: UUID, rows: Sequence[Details]) -> Answer:
    """Each for the `unit` of its row: a `person` of the club, or else a new guest.

    A guest's details are kept. Anyone who is already entered stays as they are.
    """
    cleaned = [clean_details(row) for row in rows]

    def decide(ledger: Ledger, state: TournamentState) -> Answer:
        club = Tournament.objects.get(stream=stream).club
        aliases, profiles = aliases_of(club), profiles_of(club)
        entered = people_entered(state, club)
        if any(row["person"] not in profiles for row in cleaned if "person" in row):
            raise Refused("not_a_member", _ONLY_MEMBERS)
        guests = iter(write_guests(club, [row for row in cleaned if "person" not in row]))
        units = Units(stream)
        people = [aliases[row["person"]] if "person" in row else next(guests) for row in cleaned]
        new = {
            person: units.id_of(row.get("unit", ""))
            for person, row in zip(people, cleaned, strict=True)
            if person not in entered
        }
        return {"people": people, "entries": enter(ledger, state, [*new.items()]) if new else []}

    return on_tournament(ctx, stream, ("people", cleaned), decide)


def add_filler(ctx: CommandContext, stream: UUID, name: str = "") -> Answer:
    def decide(ledger: Ledger, state: TournamentState) -> Answer:
        if name.strip():
            _ask_about_name(ledger, state, clean_line(name, LONGEST_NAME), members=False)
        return {"entries": [new_filler(ledger, state, name)]}

    return on_tournament(ctx, stream, ("filler", name), decide)


def change_entry(
    ctx: CommandContext,
    stream: UUID,
    entry: int,
    unit: str,
    fixed_table: int | None,
    name: str = "",
) -> Answer:
    """`name` corrects a guest's or a filler's. A member's is corrected in the club."""

    def decide(ledger: Ledger, state: TournamentState) -> None:
        entrant = queries.entrant_numbered(state, entry)
        sharing = [
            e for e in state.entrants.values() if e.fixed_table == fixed_table and e != entrant
        ]
        if fixed_table and len(sharing) >= state.regulations.table_size:
            raise Refused(
                "table_full", phrase("That table is already full of players who can't move.")
            )
        if name and name != entrant.name:
            if not may_rename(entrant.person):
                cause = phrase(
                    "A member's name is corrected in the club, and an erased one stays erased."
                )
                raise Refused("not_a_guest", cause)
            cleaned = clean_line(name, LONGEST_NAME)
            if spelling_key(cleaned) != spelling_key(entrant.name):
                _ask_about_name(ledger, state, cleaned)
            Person.objects.filter(id=entrant.person).update(name=cleaned, reading="")
        unit_id = Units(stream).id_of(unit)
        if (unit_id, fixed_table) != (entrant.unit, entrant.fixed_table):
            ledger.append(stream, events.EntryChanged(entry, unit_id, fixed_table))

    return on_tournament(
        ctx, stream, ("change", entry, unit, fixed_table, name), decide, about=[entry]
    )


def amend_entries(
    ctx: CommandContext, stream: UUID, units: Mapping[int, str], withdrawals: Sequence[int]
) -> Answer:
    """What a corrected entry form changes before play begins. Both go by entry number."""

    def decide(ledger: Ledger, state: TournamentState) -> None:
        known = Units(stream)
        moved = [
            events.EntryChanged(entry, known.id_of(unit), state.entrants[entry].fixed_table)
            for entry, unit in units.items()
        ]
        ledger.append(stream, *moved, *map(events.PlayerWithdrawn, withdrawals))

    return on_tournament(ctx, stream, ("amend", [*units.items()], withdrawals), decide)


def may_rename(person: UUID) -> bool:
    members = Membership.objects.filter(person=person)
    return not members.exists() and Person.objects.filter(id=person, erased=False).exists()


def check_in(
    ctx: CommandContext, stream: UUID, entries: Sequence[int], present: bool = True
) -> Answer:
    def decide(ledger: Ledger, state: TournamentState) -> None:
        entrants = [queries.entrant_numbered(state, entry) for entry in dict.fromkeys(entries)]
        if changed := [each.number for each in entrants if each.checked_in != present]:
            ledger.append(stream, events.CheckedIn(changed, present))

    return on_tournament(ctx, stream, ("check_in", entries, present), decide, May.REFEREE)


def enter(
    ledger: Ledger, state: TournamentState, people: Sequence[tuple[UUID, UUID | None]]
) -> list[int]:
    """A late entry plays from the next draw on, with no points for the rounds that it missed."""
    check_may_enter(state, len(people))
    numbers = _numbers(state, len(people))
    entered = [
        events.PlayerEntered(number, person, unit, filler=False, stage=state.stage_number)
        for number, (person, unit) in zip(numbers, people, strict=True)
    ]
    # Somebody who enters during play is standing at the desk.
    here = [events.CheckedIn(numbers, present=True)] if state.rounds and numbers else []
    ledger.append(state.id, *entered, *here)
    return numbers


def check_may_enter(state: TournamentState, count: int, leaving: int = 0) -> None:
    """`leaving` are those who withdraw in the same step."""
    if not format_of(state).takes_late_entries():
        raise Refused("too_late", phrase("This stage is only for those who qualified for it."))
    check_room(state, count - leaving)
    _numbers(state, count)


def check_room(state: TournamentState, wanted: int) -> None:
    if state.places_left is not None and wanted > state.places_left:
        cause = phrase(
            "Only %(left)s of the %(cap)s places are left. Raise the limit in the regulations.",
            left=state.places_left,
            cap=state.regulations.cap,
        )
        raise Refused("full", cause)


def new_filler(ledger: Ledger, state: TournamentState, name: str = "") -> int:
    if sum(each.filler for each in state.entrants.values()) >= MOST_FILLERS:
        cause = phrase("A tournament takes at most %(limit)s fillers.", limit=MOST_FILLERS)
        raise Refused("too_many_entries", cause)
    person = Person.objects.create(name=clean_line(name or FILLER_NAME, LONGEST_NAME))
    (number,) = _numbers(state, 1)
    ledger.append(state.id, events.PlayerEntered(number, person.id, None, True, state.stage_number))
    return number


def people_entered(state: TournamentState, club: UUID) -> set[UUID]:
    aliases = aliases_of(club)
    return {aliases[each.person] for each in state.entrants.values()}


def _ask_about_name(
    ledger: Ledger, state: TournamentState, name: str, members: bool = True
) -> None:
    """Before a guest or a filler takes the name of somebody who is entered, or of a member."""
    if name not in FILLER_NAMES:
        known = Identities(state)
        others = [k for k in known.bearers(name) if known.entry_of(k) or (members and k.is_member)]
        ledger.preview.ask(*taken_as_another(name, others))


def _numbers(state: TournamentState, count: int) -> list[int]:
    if len(state.entrants) + count > MOST_ENTRIES:
        cause = phrase("A tournament takes at most %(limit)s players.", limit=MOST_ENTRIES)
        raise Refused("too_many_entries", cause)
    given = Entry.objects.filter(stream=state.id).count()
    return [given + place for place in range(1, count + 1)]


class Units:
    def __init__(self, stream: UUID) -> None:
        self._stream = stream
        self._ids = {plain(name): id_ for id_, name in queries.unit_names(stream).items()}

    def id_of(self, typed: str) -> UUID | None:
        """One unit however it is spaced or capitalised."""
        if not typed.strip():
            return None
        name = clean_line(typed, LONGEST_TITLE)
        if plain(name) not in self._ids:
            self._ids[plain(name)] = Unit.objects.create(tournament=self._stream, name=name).id
        return self._ids[plain(name)]
