"""Ratings for ten times the matches. Target: 12 times as long at most. One more costs the same."""

from statistics import median
from time import process_time
from uuid import UUID

from django.db import transaction

from benchmarks.scratch import scratch_installation
from gameplay.rules.chance import Chance
from gameplay.rules.registry import DEFAULT_GAME

HISTORIES = (300, 3000)
MEMBERS = 100
RUNS = 5


def club_with(matches: int) -> UUID:
    from clubs.administration.commands import found_club
    from clubs.members.commands import add_members
    from ledger.store import SYSTEM, CommandContext

    club = UUID(found_club(CommandContext(SYSTEM), "bench")["id"])
    add_members(CommandContext(SYSTEM), club, [str(number) for number in range(MEMBERS)])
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


def job_time(club: UUID) -> float:
    from scoring.ratings.updating import update

    start = process_time()
    update(club, DEFAULT_GAME.id)
    return process_time() - start


def after_correcting_the_first(club: UUID) -> float:
    from gameplay.matches.commands import confirm_match, reopen_match
    from gameplay.models import Match
    from ledger.store import SYSTEM, CommandContext

    first = Match.objects.filter(club=club).earliest("played_at").stream
    reopen_match(CommandContext(SYSTEM), first, "bench")
    confirm_match(CommandContext(SYSTEM), first)
    return job_time(club)


def after_one_more(club: UUID) -> float:
    play(club, 1)
    return job_time(club)


def to_list(club: UUID) -> float:
    from scoring.ratings.queries import rating_list

    start = process_time()
    rating_list(club, DEFAULT_GAME.id)
    return process_time() - start


def main() -> None:
    with transaction.atomic():
        small, large = map(club_with, HISTORIES)
    for what, measured in (
        ("Rating every match again", after_correcting_the_first),
        ("Rating one new match", after_one_more),
        ("The rating list", to_list),
    ):
        runs = [(measured(small), measured(large)) for _ in range(RUNS)]
        ratio = median(big / little for little, big in runs)
        time = 1000 * median(big for _, big in runs)
        print(
            f"{what} takes {ratio:.1f} times as long with {HISTORIES[1]:,} matches "
            f"as with {HISTORIES[0]} ({time:.0f} ms)"
        )


if __name__ == "__main__":
    with scratch_installation():
        main()
