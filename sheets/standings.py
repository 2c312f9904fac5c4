"""An event's final standings: the people as the roster reader finds them, with ranks and points."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from itertools import pairwise

from frame.phrases import Phrase, phrase, quoted
from frame.refusals import Refused
from sheets.cells import Sheet
from sheets.fields import field_of
from sheets.figures import has_decimal_comma, points_of, rank_of
from sheets.files import ListFile
from sheets.guesses import Guess, Guesses
from sheets.people import ListedPerson, RowLocation
from sheets.rosters import Problem, no_list_found, read_roster
from sheets.standings_layout import (
    POINTS_HEADINGS,
    RANK_HEADING,
    as_table,
    header_row,
    heading_word,
)
from sheets.values import is_nothing

_NONE = "none"


@dataclass(frozen=True)
class RankedPerson:
    rank: int
    person: ListedPerson
    points: Decimal | None


@dataclass
class Standings:
    # Best first. Those who tie share a rank: 1, 2, 2, 4.
    rows: list[RankedPerson] = field(default_factory=list)
    refused: list[Problem] = field(default_factory=list)
    # The text of each row that was taken for a note.
    passed_over: list[str] = field(default_factory=list)
    guesses: list[Guess] = field(default_factory=list)
    # No column has ranks, so they follow the order of the list.
    is_by_order: bool = False


def read_standings(file: ListFile, answers: Mapping[str, str] = {}) -> Standings:
    guesses = Guesses("standings.", answers)
    sheet, notes = as_table(_chosen_sheet(file, guesses))
    roster = read_roster(ListFile("", [replace(sheet, name="")]), answers)
    if not roster.people:
        raise no_list_found()
    people = [each for each in roster.people if each.plays]
    officials = [each.name for each in roster.people if not each.plays]
    found = Standings(refused=[*roster.refused, *roster.repeated])
    found.passed_over = [" ".join(row.cells.values()) for row in notes]
    found.passed_over += officials
    for note in roster.passed_over:
        if rank_of(note.text.partition(" ")[0]):
            cause = phrase("“%(text)s” is not a name.", text=quoted(note.text.partition(" ")[2]))
            found.refused.append(Problem(note.place, cause))
        else:
            found.passed_over.append(note.text)
    headings = [*dict.fromkeys(heading for each in people for heading in each.extras)]
    ranks, points = _rank_column(headings, guesses), _points_column(headings, guesses)
    found.is_by_order = ranks == _NONE
    is_comma = any(has_decimal_comma(each.extras.get(points, "")) for each in people)
    for person in people:
        try:
            scored = _points(person.extras.get(points, ""), is_comma)
            rank = _rank(person.extras.get(ranks, ""), scored, found)
            found.rows.append(RankedPerson(rank, person, scored))
        except Refused as refusal:
            found.refused.append(Problem(person.place, refusal.cause, person.name))
    found.rows = _in_order(found.rows)
    found.guesses = [*guesses.made.values(), *(guess for _, guess in roster.guesses)]
    return found


def _chosen_sheet(file: ListFile, guesses: Guesses) -> Sheet:
    sheets = [each for each in file.sheets() if each.rows]
    if not sheets:
        raise Refused("empty", phrase("The file is empty. Choose the one that has the names."))
    if len(sheets) == 1:
        return sheets[0]

    def merit(sheet: Sheet) -> tuple[bool, ...]:
        header = header_row(sheet)
        words = map(heading_word, header.cells.values() if header else ())
        return bool(header), any(map(RANK_HEADING.fullmatch, words)), not sheet.hidden

    options = {str(at): quoted(each.name or str(at + 1)) for at, each in enumerate(sheets)}
    best = [at for at, each in enumerate(sheets) if merit(each) == max(map(merit, sheets))]
    question = phrase("Which sheet has the players' final standings?")
    chosen = guesses.decide("sheet", question, options, str(best[0]), is_ambiguous=len(best) > 1)
    return sheets[int(chosen)]


def _rank_column(headings: Sequence[str], guesses: Guesses) -> str:
    likely = [each for each in headings if RANK_HEADING.fullmatch(heading_word(each))]
    return _column("rank", phrase("Which column has the ranks?"), headings, likely, guesses)


def _points_column(headings: Sequence[str], guesses: Guesses) -> str:
    by_pattern = ([h for h in headings if p.fullmatch(heading_word(h))] for p in POINTS_HEADINGS)
    likely = next(filter(None, by_pattern), [])
    return _column("points", phrase("Which column has the points?"), headings, likely, guesses)


def _column(
    key: str, question: Phrase, headings: Sequence[str], likely: Sequence[str], guesses: Guesses
) -> str:
    options: dict[str, Phrase | str] = {h: quoted(h) for h in headings if not field_of(h)}
    options |= {each: quoted(each) for each in likely} | {_NONE: phrase("No column")}
    guessed = likely[0] if likely else _NONE
    return guesses.decide(key, question, options, guessed, is_ambiguous=len(likely) > 1)


def _points(text: str, is_comma: bool) -> Decimal | None:
    points = points_of(text, is_comma)
    if points is None and not is_nothing(text):
        raise Refused("bad_points", phrase("“%(text)s” is not a number.", text=quoted(text)))
    return points


def _rank(text: str, points: Decimal | None, so_far: Standings) -> int:
    """An empty cell is a tie with the row above, as cells that were merged leave it."""
    above = so_far.rows[-1] if so_far.rows else None
    if so_far.is_by_order:
        if above and points is not None and above.points is not None:
            if points > above.points:
                raise Refused(
                    "no_rank", phrase("It has no rank, and more points than the row above.")
                )
            if points == above.points:
                return above.rank
        return len(so_far.rows) + 1
    if rank := rank_of(text):
        return rank
    if text:
        raise Refused("bad_rank", phrase("“%(text)s” is not a rank.", text=quoted(text)))
    if above is None or above.points != points:
        raise Refused("no_rank", phrase("This row has no rank."))
    return above.rank


def _in_order(rows: list[RankedPerson]) -> list[RankedPerson]:
    """1, 2, 2, 3 becomes 1, 2, 2, 4. A gap stays, since a list may lack some players."""
    sharing, ranks, following = Counter(each.rank for each in rows), {}, 1
    for typed in sorted(sharing):
        ranks[typed] = max(typed, following)
        following = ranks[typed] + sharing[typed]
    restarts = [b for a, b in pairwise(rows) if b.rank < a.rank and sharing[b.rank] > 1]
    if restarts and any(typed != rank for typed, rank in ranks.items()):
        raise _two_lists(restarts[0].person.place)
    return sorted((replace(each, rank=ranks[each.rank]) for each in rows), key=lambda r: r.rank)


def _two_lists(place: RowLocation) -> Refused:
    cause = phrase("The ranks begin again here. Enter each group as an event of its own.")
    return Refused("two_lists", cause, place.row)
