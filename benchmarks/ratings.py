"""Ratings for ten times the matches. Target: 12 times as long at most. One more costs the same."""

from uuid import UUID

from django.db import transaction

from benchmarks.scratch import scratch_installation
from benchmarks.timing import print_ratio, timed
from gameplay.rules.chance import Chance
from gameplay.rules.registry import DEFAULT_GAME

HISTORIES = (300, 3000)
MEMBERS = 100
RUNS = 5


def club_with(matches: int) -> UUID:
    from benchmarks.sample_data import new_club

    club, _ = new_club(MEMBERS)
    play(club, matches)
    return club


def play(club: UUID, matches: int) -> None:
    from clubs.queries import members_of
    from gameplay.club_tables.commands import start_table
    from gameplay.matches.commands import confirm_match, record_move
    from ledger.store import SYSTEM, CommandContext

    chance, people = Chance("bench"), [member.pk for member in members_of(club)]
    for _ in range(matches):
        seated = chance.shuffled(people)[:4]
        match = UUID(start_table(CommandContext(SYSTEM), club, DEFAULT_GAME.id, seated)["id"])
        deltas = [chance.below(21) - 10 for _ in seated[1:]]
        record_move(
            CommandContext(SYSTEM), match, {"type": "result", "deltas": [*deltas, -sum(deltas)]}
        )
        confirm_match(CommandContext(SYSTEM), match)


def job_time() -> float:
    from ledger.jobs import catch_up

    return timed(catch_up)


def after_correcting_the_first(club: UUID) -> float:
    from gameplay.matches.corrections import correct_points
    from gameplay.matches.queries import hands_of
    from gameplay.models import Match
    from ledger.store import SYSTEM, CommandContext

    first = Match.objects.filter(club=club).earliest("played_at")
    hand = hands_of(first).get()
    moved = {"deltas": [*hand.deltas[1:], hand.deltas[0]]}
    correct_points(CommandContext(SYSTEM), first.stream, hand.id, moved, "bench")
    return job_time()


def after_one_more(club: UUID) -> float:
    play(club, 1)
    return job_time()


def to_list(club: UUID) -> float:
    from scoring.ratings.queries import rating_list

    return timed(lambda: rating_list(club, DEFAULT_GAME.id))


def main() -> None:
    with transaction.atomic():
        small, large = map(club_with, HISTORIES)
    for what, measured in (
        ("Rating every match again", after_correcting_the_first),
        ("Rating one new match", after_one_more),
        ("The rating list", to_list),
    ):
        print_ratio(what, HISTORIES, [(measured(small), measured(large)) for _ in range(RUNS)])


if __name__ == "__main__":
    with scratch_installation():
        main()
