"""What Paiju promises of every command on a tournament, checked around one command."""

import re
from collections import defaultdict
from fractions import Fraction
from typing import NamedTuple

from django.db.models import Sum
from django.utils import timezone

from frame.numbers import decimals
from frame.previews import PreviewRequired
from frame.refusals import Refused
from gameplay.models import Match
from ledger.models import Stream
from ledger.store import new_key
from scoring.official import official_result
from tests.factories import state, system
from tests.tournaments.days import ranks
from tests.tournaments.results.readers import season_of
from tournaments.formats.registry import format_of
from tournaments.paperwork.queries import prize_winners
from tournaments.ranking.cuts import disputes, rounds_left, shortlist


class Played(NamedTuple):
    person: str
    hand_points: int
    match_points: Fraction
    is_over: bool


def played(now):
    """By round and entry, wherever a hand has a result. It goes by the matches' own rows."""
    matches, found = Match.objects.filter(tournament=now.id).in_bulk(), {}
    for each in now.rounds:
        deductions = now.deductions_in(each.stage, each.number)
        for table, result in each.tables:
            match = matches[result.match]
            if match.scored_hands or match.confirmed:
                cuts = [deductions.get(entry) for entry in table.entries]
                seats = official_result(match.totals, cuts, now.regulations.match_points)
                for entry, person, seat in zip(table.entries, match.people, seats, strict=True):
                    points = seat.hand_points, seat.match_points
                    found[each.number, entry] = Played(str(person), *points, result.is_played_out)
    return found


def at_stake(now):
    """Who has a place in the coming cut, or a prize, once no table can change that."""
    if rounds_left(now) > 0 or not all(r.is_played_out for e in now.rounds for r in e.results):
        return None
    if now.next_stage:
        due = shortlist(now, now.stage_number + 1).due if now.next_stage.players else ()
        return {("cut", entry) for entry in due}
    return {(prize, each) for prize, winners in prize_winners(now).items() for each in winners}


def events_in_all():
    return Stream.objects.aggregate(total=Sum("length"))["total"]


def run_checked(tournament, command, *arguments, about=(), meanwhile=lambda: False):
    """Run it, accept any preview, and send it once more. None if it is refused."""
    before, events, key, preview = state(tournament), events_in_all(), new_key(), None
    was, stakes = played(before), at_stake(before)
    try:
        answer = command(system(key=key), *arguments)
    except Refused:
        assert events_in_all() == events
        return None
    except PreviewRequired as required:
        assert (events_in_all(), state(tournament)) == (events, before)
        preview = required
        others_played = meanwhile()
        was = played(state(tournament))
        answer = command(system(key=key, accepts=preview.token), *arguments)
        _assert_it_came_true(tournament, preview, was, with_ranks=not others_played)
    after, events = state(tournament), events_in_all()
    _assert_nothing_unsaid(after, was, stakes, preview, about)
    assert (command(system(key=key), *arguments), events_in_all()) == (answer, events)
    return answer


def assert_the_season_agrees(client, club, tournament):
    """A season counts confirmed matches, for the member who sat at the table."""
    now, due = state(tournament), defaultdict(lambda: [0, 0])
    members = {str(each.person) for each in now.entrants.values() if not each.filler}
    for each in played(now).values():
        if each.person in members:
            due[each.person][0] += each.match_points
            due[each.person][1] += each.hand_points
    season = season_of(client, club, timezone.localdate().year)["leaderboard"]
    found = {r["person"]["id"]: [Fraction(r["match_points"]), r["hand_points"]] for r in season}
    for person in members:
        assert found.get(person, [0, 0]) == due[person], person


def _entries_in(named):
    return {int(number) for number in re.findall(r"\((\d+)\)", named.say())}


def _assert_it_came_true(tournament, preview, was, with_ranks):
    after = state(tournament)
    now, places = played(after), ranks(tournament)
    for line in preview.lines:
        said = line.values
        if "figures" in said:
            key = said["round"], *_entries_in(said["name"])
            figures = zip(
                ("hand", "match"), was[key][1:3], now.get(key, (0, 0, 0))[1:3], strict=True
            )
            told = "{} points from {} to {}".format
            due = [told(of, *decimals(a, b)) for of, a, b in figures if a != b]
            assert [each.say() for each in said["figures"] if each.values] == due
        elif "from rank" in line.text and with_ranks:
            assert said["new"] == (places[_entries_in(said["name"]).pop()] or "—")
        elif "Now wins it" in line.text:
            winners = prize_winners(after).get(said["prize"], set())
            assert _entries_in(said["gained"]) <= winners - _entries_in(said["lost"])
            assert not _entries_in(said["lost"]) & winners
        elif "Now due a place" in line.text and line in preview.decided:
            assert _entries_in(said["gained"]) <= _due_somewhere(after)


def _due_somewhere(now):
    due = {entry for each in disputes(now) for entry in each.due}
    if now.next_stage and now.rounds_in(now.stage_number):
        due.update(shortlist(now, now.stage_number + 1).due)
    if bracket := format_of(now).bracket():
        due.update(bracket.earned(len(bracket.rounds)))
    return due


def _assert_nothing_unsaid(after, was, stakes, preview, about):
    lines, now = preview.decided if preview else (), played(after)
    told = {
        (line.values["round"], *_entries_in(line.values["name"]))
        for line in lines
        if {"round", "name"} <= line.values.keys()
    }
    for key, old in was.items():
        new = now.get(key)
        if new is None or old.person != new.person:
            assert key in told, f"{key} changed hands unseen"
        elif old.is_over and old[:3] != new[:3]:
            assert key in told or key[1] in about, f"{key} changed value unseen"
    if stakes is not None and (later := at_stake(after)) is not None and about:
        named = " ".join(line.say() for line in lines if "Now " in line.text)
        assert all(f"({entry})" in named for _, entry in stakes ^ later if isinstance(entry, int))
