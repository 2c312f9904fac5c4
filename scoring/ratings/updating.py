"""The ratings job: from the earliest mark on, go through the matches by time played, then id."""

from collections.abc import Iterator, Sequence
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import Q

from clubs.aliases import Aliases, aliases_of
from gameplay.models import Match
from ledger import store
from ledger.jobs import Progress
from scoring.placement import places
from scoring.ratings.method import Skill, after_match
from scoring.ratings.models import PendingUpdate, PlayerResult

# For each transaction, so that tables go on recording during a long run.
MATCHES_AT_ONCE = 250
_MARKS_AT_ONCE = 900
_IN_ORDER = ("played_at", "stream")


def is_due() -> bool:
    return PendingUpdate.objects.exists()


def update_all(progress: Progress) -> dict[str, Any]:
    pools = list(PendingUpdate.objects.values_list("club", "game").distinct())
    matches = 0
    for done, (club, game) in enumerate(pools, 1):
        matches += update(club, game)
        progress(done, len(pools))
    return {"matches": matches}


def update(club: UUID, game: str) -> int:
    """Work until no mark is left. Gives the number of matches that it went through."""
    stale = PendingUpdate.objects.filter(club=club, game=game).order_by(*_IN_ORDER)
    done = 0
    while marks := list(stale[:_MARKS_AT_ONCE]):
        done += _update_from(marks)
    return done


def _update_from(marks: Sequence[PendingUpdate]) -> int:
    """Whatever changes while this reads leaves a new mark, so only the writing needs a lock."""
    first = marks[0]
    pool = {"club": first.club, "game": first.game}
    played = Match.objects.filter(_from(first), confirmed=True, scored_hands__gt=0, **pool)
    matches = list(played.order_by(*_IN_ORDER)[: MATCHES_AT_ONCE + 1])
    replaced = PlayerResult.objects.filter(_from(first), **pool)
    following = matches.pop() if len(matches) > MATCHES_AT_ONCE else None
    aliases = aliases_of(first.club)
    people = {aliases[person] for match in matches for person in match.people}
    skills = {person: _skill_before(first, person) for person in people}
    results = [result for match in matches for result in _rate(match, aliases, skills)]
    with transaction.atomic():
        store.lock([first.club])
        taken, _ = PendingUpdate.objects.filter(pk__in=[mark.pk for mark in marks]).delete()
        if taken < len(marks):  # Another run, or a rebuild, was quicker.
            transaction.set_rollback(True)
            return 0
        if following:
            PendingUpdate.objects.create(
                stream=following.stream, played_at=following.played_at, **pool
            )
            replaced = replaced.filter(_before(following))
        replaced.delete()
        PlayerResult.objects.bulk_create(results)
    return len(matches)


def _rate(match: Match, aliases: Aliases, skills: dict[UUID, Skill]) -> Iterator[PlayerResult]:
    """Moves `skills` on."""
    people = [aliases[person] for person in match.people]
    before = [skills[person] for person in people]
    rated = [
        seat
        for seat, person in enumerate(people)
        if match.seats[seat]["rated"] and people.count(person) == 1
    ]
    if len(rated) > 1:
        after = after_match([before[seat] for seat in rated], [match.totals[s] for s in rated])
        skills.update(zip((people[seat] for seat in rated), after, strict=True))
    for seat, (person, place) in enumerate(zip(people, places(match.totals), strict=True)):
        yield PlayerResult(
            stream=match.stream,
            seat=seat,
            club=match.club,
            game=match.game,
            played_at=match.played_at,
            tournament=match.tournament,
            person=person,
            table_size=len(people),
            place=place,
            total=match.totals[seat],
            rated=seat in rated,
            change=skills[person].rating - before[seat].rating,
            **skills[person]._asdict(),
        )


def _skill_before(mark: PendingUpdate, person: UUID) -> Skill:
    earlier = PlayerResult.objects.filter(
        _before(mark), person=person, club=mark.club, game=mark.game
    )
    return Skill(*earlier.order_by(*_IN_ORDER).values_list(*Skill._fields).last() or ())


def _from(start: PendingUpdate) -> Q:
    time = start.played_at
    return Q(played_at__gte=time) & ~Q(played_at=time, stream__lt=start.stream)


def _before(end: PendingUpdate | Match) -> Q:
    time = end.played_at
    return Q(played_at__lte=time) & ~Q(played_at=time, stream__gte=end.stream)
