"""Checking an archive's manifest against the tournament that its events make."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import zip_longest

from frame.phrases import Phrase, phrase, quoted
from gameplay.models import Match
from ledger.verification import Finding
from tournaments.archive.format import FinalPlace, Manifest
from tournaments.archive.local_ids import local_id
from tournaments.archive.name_check import NO_NAME
from tournaments.archive.queries import places_in, team_places_in
from tournaments.domain.state import TournamentState
from tournaments.queries import state_of, tournaments
from tournaments.rounds.audit import impossible_events
from tournaments.rounds.commands import seats_for


def manifest_faults(manifest: Manifest) -> list[Phrase]:
    try:
        state = state_of(tournaments().get(stream=manifest.tournament))
        misplaced = list(_misplaced_matches(state))
        return misplaced or list(_wrong_standings(_with_units(state, manifest), manifest))
    except (LookupError, ValueError, TypeError, ArithmeticError):
        return [Finding(str(manifest.tournament), 1, impossible_events()).told()]


def _with_units(state: TournamentState, manifest: Manifest) -> TournamentState:
    """Teams go by name, and this site may know of an erasure that the archive does not."""
    units = {local_id(state.id, given): name for given, name in manifest.words.units.items()}
    entrants = {
        number: each._replace(unit_name=units.get(each.unit, NO_NAME)) if each.unit else each
        for number, each in state.entrants.items()
    }
    return replace(state, entrants=entrants)


def _misplaced_matches(state: TournamentState) -> Iterator[Phrase]:
    """Each table's match is confirmed, under the regulations, and between the players drawn."""
    matches = Match.objects.filter(tournament=state.id).in_bulk()
    rules = state.regulations
    for played in state.rounds:
        for table, result in played.tables:
            match = matches.pop(result.match)
            people = [seat.person for seat in seats_for(state, played.number, table.entries)]
            found = (match.round, match.table, match.people, match.game, match.options)
            due = (played.number, table.number, people, rules.game, rules.options)
            if found != due or not match.confirmed or match.hands != match.scored_hands:
                yield phrase(
                    "Round %(round)s, table %(table)s: the match is not the one that was drawn, "
                    "or has no confirmed result.",
                    round=played.number,
                    table=table.number,
                )
    for stray in matches:
        yield Finding(str(stray), 1, phrase("it is not of this tournament.")).told()


def _wrong_standings(state: TournamentState, manifest: Manifest) -> Iterator[Phrase]:
    for row, (claimed, due) in enumerate(zip_longest(manifest.standings, places_in(state)), 1):
        if claimed != due:
            yield phrase(
                "Row %(row)s of the standings claims %(claimed)s, but the events give %(due)s.",
                row=row,
                claimed=_describe(claimed),
                due=_describe(due),
            )
    if manifest.teams != team_places_in(state):
        yield phrase("The teams' standings are not those that the events give.")


def _describe(place: FinalPlace | None) -> Phrase:
    if place is None:
        return phrase("nobody")
    return phrase(
        "number %(entry)s at rank %(rank)s with %(match)s match points and %(hand)s hand points",
        entry=place.entry,
        rank=place.rank or "—",
        match=quoted(place.match_points),
        hand=quoted(place.hand_points),
    )
