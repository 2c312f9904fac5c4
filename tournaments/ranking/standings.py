"""The standings, as they are or as they stood after any round."""

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from frame.phrases import Phrase, phrase
from scoring.official import Points
from scoring.standings import CRITERIA, rank
from scoring.tallies import RoundResult, TableTotals, Tally, add_up
from scoring.teams import TeamMember, TeamRow, team_standings
from tournaments.domain.state import Entrant, Round, TournamentState
from tournaments.formats.registry import FORMATS, format_of

_CARRIED: dict[str, Points] = {"all": 1, "half": Fraction(1, 2), "none": 0}


class Standing(NamedTuple):
    entrant: Entrant
    # None for a player who is disqualified.
    rank: int | None
    parted_by: str | None
    tally: Tally
    stage: int
    # The group's number, and the place in it.
    group: tuple[int, int] | None = None
    # In this stage.
    has_played: bool = True


def criterion_names() -> dict[str, Phrase]:
    """Everything that can part a row from the one above."""
    return {
        **CRITERIA,
        "played": phrase("Having played"),
        "stage": phrase("Stage reached"),
        **dict(sorted(pair for kind in FORMATS.values() for pair in kind.criteria.items())),
        "seeding": phrase("Rank in the stage before"),
        "disqualified": phrase("Disqualified"),
        "team_total": phrase("Team total"),
        "best_member": phrase("Best member's place"),
    }


def stage_tables(state: TournamentState, through: int | None = None) -> list[list[Standing]]:
    """Each stage's own standings, up to the stage of round `through`, by default the last."""
    if through is not None and state.disqualified:
        later = [p for p in state.penalties if p.kind == "disqualification" and p.round > through]
        state = replace(state, penalties=[p for p in state.penalties if p not in later])
    rounds = state.rounds[:through]
    tables: list[list[Standing]] = []
    for stage in range(rounds[-1].stage + 1 if rounds else 1):
        played = [each for each in rounds if each.stage == stage]
        is_live = through is None and stage == state.stage_number
        tables.append(_stage_table(state, stage, played, tables[-1] if tables else (), is_live))
    return tables


def standings(state: TournamentState, through: int | None = None) -> list[Standing]:
    return overall(state, stage_tables(state, through), through)


def overall(
    state: TournamentState, tables: Sequence[Sequence[Standing]], through: int | None
) -> list[Standing]:
    """Those in the last stage, then those who went out in each stage before it.

    After them come those who played in no stage, and then, with no rank, the disqualified.
    """
    out = {
        each.entry
        for each in state.penalties
        if each.kind == "disqualification" and (through is None or each.round <= through)
    }
    last_rows = {row.entrant.number: row for table in tables for row in table}
    played = {row.entrant.number for table in tables for row in table if row.has_played}
    rows: list[Standing] = []
    for kept in (played - out, last_rows.keys() - played - out):
        for stage, table in reversed([*enumerate(tables)]):
            order = ["stage", "played", *format_of(state, stage).criteria, *_criteria(state, stage)]
            parted_by: str | None = (
                "stage" if rows and rows[-1].entrant.number in kept else "played"
            )
            for row in table:
                # Of the criteria between two rows that are kept, the one that ranks first decides.
                between = [name for name in (parted_by, row.parted_by) if name and name in order]
                parted_by = min(between, key=order.index, default=None) if rows else None
                if row.entrant.number in kept and last_rows[row.entrant.number] is row:
                    place = rows[-1].rank if rows and not parted_by else len(rows) + 1
                    rows.append(row._replace(rank=place, parted_by=parted_by))
                    parted_by = None
    return rows + [
        row._replace(rank=None, parted_by="disqualified")
        for table in reversed(tables)
        for row in table
        if row.entrant.number in out and last_rows[row.entrant.number] is row
    ]


def comparable_tallies(
    state: TournamentState, tables: Sequence[Sequence[Standing]]
) -> dict[int, Tally]:
    """Those of the last stage that had no cut, where everyone's points can still be compared."""
    uncut = tables[: stages_for_all(state)]
    return {row.entrant.number: row.tally for table in uncut for row in table}


def stages_for_all(state: TournamentState) -> int:
    """How many come before the first cut that leaves anybody out."""
    stages = state.regulations.stages
    return next((n for n in range(1, len(stages)) if stages[n].players), len(stages))


def team_table(state: TournamentState, through: int | None = None) -> list[TeamRow]:
    tables = stage_tables(state, through)
    tallies = comparable_tallies(state, tables)
    rows = overall(state, tables, through)
    teams: dict[str, list[TeamMember]] = {}
    for entrant, place, *_ in rows:
        if place and entrant.unit:
            tally = tallies.get(entrant.number, Tally())
            member = TeamMember(entrant.number, place, tally.match_points, tally.hand_points)
            teams.setdefault(entrant.unit_name, []).append(member)
    field = sum(bool(row.rank) or state.revision < 2 for row in rows)
    return team_standings(teams, state.regulations.team_method, state.regulations.team_best, field)


def result_of(state: TournamentState, played: Round) -> RoundResult:
    sheets = [
        TableTotals(table.entries, result.totals)
        for table, result in played.tables
        if result.scored_hands or result.confirmed
    ]
    return RoundResult(
        sheets, played.scoring_byes, state.deductions_in(played.stage, played.number), played.number
    )


def tallies_in(state: TournamentState, played: Round) -> dict[int, Tally]:
    """What this round alone gave everyone in it, with its penalties taken off."""
    tallies = {entry: Tally() for entry in played.placed}
    add_up(tallies, [result_of(state, played)], state.regulations.match_points)
    return tallies


def _criteria(state: TournamentState, stage: int) -> list[str]:
    chosen = state.regulations.criteria
    measured = [name for name in chosen if name != "lots"]
    return [*measured, *(["seeding"] if stage else []), *(["lots"] if "lots" in chosen else [])]


def _stage_table(
    state: TournamentState,
    stage: int,
    rounds: Sequence[Round],
    before: Sequence[Standing],
    is_live: bool,
) -> list[Standing]:
    plan = state.regulations.stages[stage]
    # Withdrawing later changes nothing here: whoever qualified or was seated stays.
    took_part = {entry for each in rounds for entry in each.placed}
    took_part.update(state.cuts[stage].qualifiers if stage else ())
    tallies = {
        entry: Tally()
        for entry in state.field_of(stage)
        if entry in took_part or (is_live and state.may_play(entry))
    }
    for row in before:
        if tally := tallies.get(row.entrant.number):
            tally.match_points = row.tally.match_points * _CARRIED[plan.carry]
            tally.hand_points = row.tally.hand_points * _CARRIED[plan.carry]
    results = [result_of(state, each) for each in rounds]
    all_played = state.rounds_in(stage)
    if is_live or (stage < state.stage_number and len(rounds) == len(all_played)):
        # A penalty stays even if its round is taken back, or never played.
        ahead = {each.round for each in state.penalties} - {each.number for each in all_played}
        results += [RoundResult((), (), state.deductions_in(stage, n), n) for n in sorted(ahead)]
    add_up(tallies, results, state.regulations.match_points)

    criteria = _criteria(state, stage)
    earlier = {row.entrant.number: row.rank for row in before if row.rank}
    has_begun = any(result.sheets for result in results)

    def value(entry: int, name: str) -> Points:
        if name == "seeding":
            return -earlier.get(entry, len(before) + 1)
        if name == "lots":
            return _lot(state, entry) if has_begun else 0
        figure: Points = getattr(tallies[entry], name)
        return figure

    unranked = state.unranked_in(stage)
    values = {e: [value(e, name) for name in criteria] for e in tallies if e not in unranked}
    played = _having_played(state, rounds) if state.revision > 1 else tallies.keys()

    def rank_among(entries: Iterable[int]) -> dict[int, int]:
        among = {entry: [entry in played, *values[entry]] for entry in entries if entry in values}
        return {each.entry: each.rank for each in rank(["played", *criteria], among)}

    groups: dict[int, tuple[int, int]] = {}
    if rounds:
        stage_format = format_of(state, stage)
        groups = stage_format.group_places(rounds, rank_among)
        figures = stage_format.figures(rounds, rank_among)
        criteria = ["played", *stage_format.criteria, *criteria]
        values = {e: [e in played, *figures(e), *row] for e, row in values.items()}
    placings = [
        *rank(criteria, values),
        *((e, None, "disqualified") for e in tallies if e in unranked),
    ]
    return [
        Standing(state.entrants[e], place, parted_by, tallies[e], stage, groups.get(e), e in played)
        for e, place, parted_by in placings
    ]


def _having_played(state: TournamentState, rounds: Sequence[Round]) -> set[int]:
    """A forfeit is not playing. A bye counts as playing, but only until the next round."""
    played: set[int] = set()
    for each in rounds:
        deductions = state.deductions_in(each.stage, each.number)
        present = {entry for table in each.seating.tables for entry in table.entries}
        present.update(each.scoring_byes if each is rounds[-1] else ())
        played |= present - {entry for entry, cut in deductions.items() if cut.forfeit}
    return played


def _lot(state: TournamentState, entry: int) -> int:
    """Drawn once and for all, by the tournament's id and the player's number."""
    return int(hashlib.sha256(f"{state.id}/{entry}".encode()).hexdigest()[:12], 16)
