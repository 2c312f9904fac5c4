"""Who a name may be, for every way in. Namesakes stay apart, and a doubt is left to the user."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple, Protocol
from uuid import UUID

from clubs.names.details import Details
from clubs.names.pinyin import plain, reading_of
from clubs.names.spelling import spelling_key

# A row is weighed against this many bearers of its name, besides those with its number or phone.
MOST_NAMESAKES = 30
# An age may be counted the traditional way, or be from last year's form.
_AGE_SLACK = 2
# A member's number, alone or after the name as lists show it: 7, 7号, 赵文 (7).
_NUMBERED = re.compile(r"(?P<name>.*?)[(#]?(?P<number>[a-z-]*\d+)号?\)?")


class Row(Protocol):
    @property
    def details(self) -> Details: ...

    @property
    def is_exported(self) -> bool:
        """It has the layout of the members' download, and a number."""


class _Typed(NamedTuple):
    details: Details
    is_exported: bool = False


@dataclass(eq=False)
class KnownPerson:
    """Somebody in the club, or on an earlier table of this import."""

    details: Details
    # An earlier table of this import has listed them.
    listed: bool = False
    # Set on a duplicate that was merged away: its details still come with the old files.
    merged_into: "KnownPerson | None" = field(default=None, repr=False)

    @property
    def kept(self) -> "KnownPerson":
        return self.merged_into or self

    @property
    def id(self) -> UUID:
        return self.kept.details["person"]

    @property
    def is_member(self) -> bool:
        return bool(self.kept.details.get("number"))

    def fits(self, details: Details) -> bool:
        """Whether nothing but the name could tell them apart."""
        row = _Typed(details)
        return not _is_another(row, self) and False not in _compared(row, self)


# The row's person; or those whom it may be, which for somebody new is nobody.
PersonOrCandidates = KnownPerson | list[KnownPerson]


class Identity(NamedTuple):
    """Who one name is, if that is sure; and all whom it may be, which is nobody if it is new."""

    sure: KnownPerson | None
    candidates: list[KnownPerson]


class Directory:
    """Everybody whom a row may turn out to be, by name, number and phone."""

    def __init__(self, people: Iterable[KnownPerson]) -> None:
        self._by_name: dict[str, list[KnownPerson]] = defaultdict(list)
        self._by_phone: dict[str, list[KnownPerson]] = defaultdict(list)
        self._by_number: dict[str, KnownPerson] = {}
        for known in people:
            self.add(known)
            if known.merged_into:
                if not self.answers_to(known.kept, known.details):
                    self._by_name[name_key(known.details)].append(known.kept)
                continue
            self._by_phone[phone_key(known.details)].append(known)
            self._by_number[_number_key(known.details)] = known

    def add(self, known: KnownPerson) -> None:
        self._by_name[name_key(known.details)].append(known)

    def answers_to(self, known: KnownPerson, details: Details) -> bool:
        """Whether the name is theirs, or one that was merged into theirs."""
        return known in self._by_name[name_key(details)]

    def identify(self, details: Details) -> Identity:
        """For one typed name, with whatever else is known of its bearer."""
        if holder := self._numbered(details["name"]):
            return Identity(holder, [holder])
        found = self.find({0: _Typed(details)})[0]
        if isinstance(found, KnownPerson):
            return Identity(found.kept, [found.kept])
        return Identity(None, found)

    def bearers(self, name: str) -> list[KnownPerson]:
        """Everybody who has or had the name, whatever their other details."""
        return [*dict.fromkeys(known.kept for known in self._by_name[spelling_key(name)])]

    def _numbered(self, typed: str) -> KnownPerson | None:
        parts = _NUMBERED.fullmatch(spelling_key(typed))
        if not parts or self.bearers(typed):
            return None
        among = self.bearers(parts["name"]) if parts["name"] else self._by_number.values()
        wanted = parts["number"].lstrip("0")
        holders = [
            k for k in among if k.is_member and plain(_number_key(k.details)).lstrip("0") == wanted
        ]
        return holders[0] if len(holders) == 1 else None

    def concerned(self, rows: Iterable[Row]) -> list[KnownPerson]:
        """Those whose details a plan for these rows rests on."""
        found: dict[KnownPerson, None] = {}
        for name in dict.fromkeys(name_key(row.details) for row in rows):
            found |= dict.fromkeys(self._by_name[name])
        numbers = (_number_key(row.details) for row in rows)
        return [*found, *(self._by_number[n] for n in numbers if n and n in self._by_number)]

    def find(self, rows: Mapping[int, Row]) -> dict[int, PersonOrCandidates]:
        """For the rows of one table. Nobody is found for two of them, but by a merged duplicate."""
        named: dict[str, dict[int, Row]] = defaultdict(dict)
        for at, row in rows.items():
            named[name_key(row.details)][at] = row
        found: dict[int, PersonOrCandidates] = {}
        for name, group in named.items():
            found |= _among_namesakes(group, self._by_name[name])
        claimed = {each.kept for each in found.values() if isinstance(each, KnownPerson)}
        numbered = [at for at, row in rows.items() if row.is_exported]
        agreeing = sum(
            found[at] is self._by_number.get(_number_key(rows[at].details)) for at in numbered
        )
        # Another club's download has numbers too, but they belong to other names.
        is_ours = 2 * agreeing >= len(numbered) - 1
        for at, candidates in found.items():
            if isinstance(candidates, list):
                found[at] = self._renamed(rows[at], claimed, is_ours) or candidates
        return found

    def _renamed(self, row: Row, claimed: set[KnownPerson], is_ours: bool) -> PersonOrCandidates:
        """Somebody under another name, whom the row's number or phone belongs to."""
        number, phone = _number_key(row.details), phone_key(row.details)

        def is_free(known: KnownPerson) -> bool:
            is_taken = known in claimed or known.listed or self.answers_to(known, row.details)
            return not is_taken and not _is_another(row, known)

        name = row.details["name"]
        if number and (holder := self._by_number.get(number)) and is_free(holder):
            old = holder.details["name"]
            signs = (
                is_ours and row.is_exported,
                bool(phone) and phone == phone_key(holder.details),
                _is_respelled(old, name),
                _sounds_alike(old, name),
            )
            if sum(signs) > 1 and False not in _compared(row, holder):
                claimed.add(holder)
                return holder
            if any(signs[:2]) or (signs[2] and len(name) > 2):
                return [holder]
        sharing = self._by_phone[phone][:MOST_NAMESAKES] if phone else []
        return [k for k in sharing if is_free(k) and _is_respelled(k.details["name"], name)]


def name_key(details: Details) -> str:
    return spelling_key(details["name"])


def phone_key(details: Details) -> str:
    digits = re.sub(r"\D", "", details.get("phone", ""))
    mobile = re.match(r"(?:0*86)?(1\d{10})", digits)
    return mobile[1] if mobile else digits


def _number_key(details: Details) -> str:
    return details.get("number", "")


def _sounds_alike(a: str, b: str) -> bool:
    return reading_of(a, "") == reading_of(b, "")


def _is_respelled(a: str, b: str) -> bool:
    is_one_off = len(a) == len(b) and sum(x != y for x, y in zip(a, b, strict=True)) == 1
    return is_one_off or _sounds_alike(a, b)


def _among_namesakes(
    rows: Mapping[int, Row], namesakes: list[KnownPerson]
) -> dict[int, PersonOrCandidates]:
    free = dict.fromkeys(namesakes)
    found: dict[int, PersonOrCandidates] = {}

    def take(at: int, known: KnownPerson) -> None:
        found[at] = known
        del free[known]

    for key in (_number_key, _marks, phone_key):
        holders: dict[object, list[KnownPerson]] = defaultdict(list)
        for known in free:
            # Only a merged duplicate is known by its marks alone: the row is the one it came from.
            if key is not _marks or _marks(known.details) != _marks(known.kept.details):
                holders[key(known.details)].append(known)
        for at, row in rows.items():
            wanted = key(row.details)
            if at in found or not wanted or not holders[wanted]:
                continue
            # A parent and a child may share a phone, but never a number.
            fitting = (k for k in holders[wanted][:MOST_NAMESAKES] if not _is_another(row, k))
            if holder := next(fitting, holders[wanted][0] if key is _number_key else None):
                holders[wanted].remove(holder)
                take(at, holder)
    left = sorted(rows.keys() - found.keys(), key=lambda at: (-len(rows[at].details), at))
    alike = Counter(_marks(rows[at].details) for at in left)
    for at in left:
        marks = _marks(rows[at].details)
        found[at] = finding = _weigh(rows[at], [*islice(free, MOST_NAMESAKES)], alike[marks])
        alike[marks] -= 1
        if isinstance(finding, KnownPerson):
            take(at, finding)
    return found


def _weigh(row: Row, namesakes: list[KnownPerson], rows_alike: int) -> PersonOrCandidates:
    possible = [known for known in namesakes if not _is_another(row, known)]
    if fitting := [known for known in possible if not _compared(row, known).count(False)]:
        most = max(_compared(row, known).count(True) for known in fitting)
        best = [known for known in fitting if _compared(row, known).count(True) == most]
        # With a row for each of them, and nothing to tell the rows apart, any order will do.
        if len({k.kept for k in best}) <= rows_alike or all(k.kept.listed for k in best):
            return best[0]
        possible = best
    # One detail that differs may have changed. Two make it somebody else.
    doubtful = (k.kept for k in possible if _compared(row, k).count(False) < 2)
    return [known for known in dict.fromkeys(doubtful) if not known.listed]


def _is_another(row: Row, known: KnownPerson) -> bool:
    sexes = {row.details.get("sex"), known.details.get("sex")} - {None, ""}
    born, was_born = row.details.get("birth_year"), known.details.get("birth_year")
    return len(sexes) > 1 or bool(born and was_born and abs(born - was_born) > _AGE_SLACK)


def _compared(row: Row, known: KnownPerson) -> list[bool]:
    """For each detail that both have, whether it is the same."""
    pairs = [*zip(_marks(row.details), _marks(known.details), strict=True)]
    changeable, lasting = pairs[:2], pairs[2:]
    return [a == b for a, b in changeable if a and b] + [True for a, b in lasting if a and a == b]


def _marks(details: Details) -> tuple[object, ...]:
    unit = plain(details.get("unit", ""))
    return unit, phone_key(details), details.get("sex") or None, details.get("birth_year")
