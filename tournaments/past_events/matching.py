"""Who each row of the standings is: a member, an earlier guest, or somebody new."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from uuid import UUID

from clubs.aliases import aliases_of
from clubs.members.details import clean_details
from clubs.members.directory import details_of, known_people
from clubs.members.people import everyone_in
from clubs.names.details import Details
from clubs.names.matching import MOST_NAMESAKES, Directory, KnownPerson, name_key
from clubs.names.pinyin import plain
from clubs.rosters.rows import ImportRow
from frame.refusals import Refused
from sheets.standings import RankedPerson
from tournaments.past_events.queries import Standing

# The choice that a row is none of the people whom the club knows.
NEW = "new"


@dataclass
class MatchedRow:
    listed: RankedPerson
    details: Details
    # Those whom the name may be, and who it is. With neither, it is a new guest.
    candidates: list[KnownPerson] = field(default_factory=list)
    known: KnownPerson | None = None
    is_settled: bool = True
    # In a correction, the id that the row had. It outlasts a merge that is undone later.
    earlier_id: UUID | None = None

    @property
    def person(self) -> UUID | None:
        return self.earlier_id or (self.known.id if self.known else None)


def match_rows(
    club: UUID,
    day: date,
    listed: Sequence[RankedPerson],
    choices: Mapping[int, Sequence[str]],
    earlier: Sequence[Standing] = (),
) -> list[MatchedRow]:
    """`choices` go by the row's index. In a correction, `earlier` keep who they were."""
    rows = [MatchedRow(each, _details(each, day)) for each in listed]
    people = known_people(club, map(details_of, everyone_in(club)))
    directory, aliases = Directory(people), aliases_of(club)
    by_id = {each.id: each.kept for each in people}
    for row, standing in _paired(rows, earlier):
        kept = aliases[standing.person]
        row.known = by_id.get(kept) or KnownPerson(Details(person=kept, name=standing.name))
        row.earlier_id = standing.person
    taken = {row.known for row in rows}
    free = Directory(each for each in people if each.kept not in taken)
    found = free.find({at: ImportRow(row.details) for at, row in enumerate(rows) if not row.known})
    for at, answer in found.items():
        if isinstance(answer, KnownPerson):
            rows[at].known = answer.kept
        else:
            # A guest of another unit is somebody else. A member may have moved.
            rows[at].is_settled = not any(k.is_member or k.fits(rows[at].details) for k in answer)
    for at, row in enumerate(rows):
        bearers = directory.bearers(row.details["name"])[:MOST_NAMESAKES]
        doubted = those if isinstance(those := found.get(at), list) else []
        row.candidates = [*dict.fromkeys([*filter(None, [row.known]), *doubted, *bearers])]
        _apply(row, choices.get(at, ()))
    return rows


def _details(listed: RankedPerson, day: date) -> Details:
    person = listed.person
    details = Details(name=person.name, unit=person.unit or "", sex=person.sex or "")
    details["birth_year"] = person.birth_year or (day.year - person.age if person.age else None)
    try:
        return clean_details(details)
    except Refused as refusal:
        raise Refused(refusal.code, refusal.cause, person.place.row) from None


def _paired(
    rows: Sequence[MatchedRow], earlier: Sequence[Standing]
) -> list[tuple[MatchedRow, Standing]]:
    """By name and unit, and then by the name alone."""
    by_name: dict[str, list[Standing]] = defaultdict(list)
    for each in earlier:
        by_name[name_key({"name": each.name})].append(each)
    pairs: dict[int, Standing] = {}
    for needs_unit in (True, False):
        for at, row in enumerate(rows):
            left, unit = by_name[name_key(row.details)], plain(row.details["unit"])
            fitting = (each for each in left if not needs_unit or plain(each.unit) == unit)
            if at not in pairs and (same := next(fitting, None)):
                left.remove(same)
                pairs[at] = same
    return [(rows[at], standing) for at, standing in pairs.items()]


def _apply(row: MatchedRow, choices: Sequence[str]) -> None:
    options = {str(each.id): each for each in row.candidates} | {NEW: None}
    for choice in (each for each in choices if each in options):
        if options[choice] is not row.known:
            row.known, row.earlier_id = options[choice], None
        row.is_settled = True
