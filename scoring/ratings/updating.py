"""The ratings job: from the earliest change on, rate the official results in order of play."""

from collections.abc import Iterator, Sequence
from typing import Any
from uuid import UUID

from clubs.aliases import Aliases, aliases_of
from ledger.jobs import Progress
from ledger.pacing import paced_transaction
from scoring.ratings.method import Skill, after_match
from scoring.ratings.models import OfficialResult, PendingResult, PendingUpdate, PlayerResult
from scoring.ratings.official_results import store_official_results, take_marks

# For each transaction, so that tables go on recording during a long run.
MATCHES_AT_ONCE = 50
_MARKS_AT_ONCE = 900


def is_due(**where: UUID) -> bool:
    return any(model.objects.filter(**where).exists() for model in (PendingResult, PendingUpdate))


def update_all(progress: Progress) -> dict[str, Any]:
    for club in list(PendingResult.objects.values_list("club", flat=True).distinct()):
        store_official_results(club)
    pools = list(PendingUpdate.objects.values_list("club", "game").distinct())
    matches = 0
    for done, (club, game) in enumerate(pools, 1):
        matches += update(club, game)
        progress(done, len(pools))
    return {"matches": matches}


def update(club: UUID, game: str) -> int:
    """Work until no mark is left. Gives the number of matches that it went through."""
    pending = PendingUpdate.objects.filter(club=club, game=game).order_by("sort_key")
    done = 0
    while True:
        store_official_results(club)
        if not (marks := list(pending[:_MARKS_AT_ONCE])):
            return done
        done += _update_from(marks)


def _update_from(marks: Sequence[PendingUpdate]) -> int:
    first = marks[0]
    pool = {"club": first.club, "game": first.game}
    played = OfficialResult.objects.filter(sort_key__gte=first.sort_key, **pool)
    matches = list(played.order_by("sort_key")[: MATCHES_AT_ONCE + 1])
    following = matches.pop() if len(matches) > MATCHES_AT_ONCE else None
    aliases = aliases_of(first.club)
    skills: dict[bool, dict[UUID, Skill]] = {False: {}, True: {}}
    for online, person in {
        (m.online, aliases[UUID(s["person"])]) for m in matches for s in m.seats
    }:
        skills[online][person] = _skill_before(first, person, online)
    results = [each for match in matches for each in _rate(match, aliases, skills[match.online])]
    replaced = PlayerResult.objects.filter(sort_key__gte=first.sort_key, **pool)
    with paced_transaction():
        if not take_marks(first.club, marks):
            return 0
        if following:
            PendingUpdate(stream=following.stream, sort_key=following.sort_key, **pool).save()
            replaced = replaced.filter(sort_key__lt=following.sort_key)
        replaced.delete()
        # A match whose date has changed still has rows at its old place in the order.
        PlayerResult.objects.filter(stream__in=[match.stream for match in matches]).delete()
        PlayerResult.objects.bulk_create(results)
    return len(matches)


def _rate(
    match: OfficialResult, aliases: Aliases, skills: dict[UUID, Skill]
) -> Iterator[PlayerResult]:
    """Updates `skills` as it goes."""
    people = [aliases[UUID(seat["person"])] for seat in match.seats]
    before = [skills[person] for person in people]
    rated = [
        seat
        for seat, person in enumerate(people)
        if match.seats[seat]["rated"] and people.count(person) == 1
    ]
    if len(rated) > 1:
        order = [-match.seats[seat]["place"] for seat in rated]
        after = after_match([before[seat] for seat in rated], order)
        skills.update(zip((people[seat] for seat in rated), after, strict=True))
    for seat, person in enumerate(people):
        yield PlayerResult(
            stream=match.stream,
            seat=seat,
            club=match.club,
            game=match.game,
            played_at=match.played_at,
            sort_key=match.sort_key,
            tournament=match.tournament,
            online=match.online,
            table_size=len(people),
            change=skills[person].rating - before[seat].rating,
            **match.seats[seat] | {"person": person, "rated": seat in rated and len(rated) > 1},
            **skills[person]._asdict(),
        )


def _skill_before(mark: PendingUpdate, person: UUID, online: bool) -> Skill:
    own = PlayerResult.objects.filter(person=person, club=mark.club, game=mark.game, online=online)
    earlier = own.filter(sort_key__lt=mark.sort_key).order_by("sort_key")
    return Skill(*earlier.values_list(*Skill._fields).last() or ())
