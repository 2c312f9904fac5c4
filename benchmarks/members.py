"""Saving and searching ten times the members. Target: 12 times as long at most."""

from functools import partial
from uuid import UUID

from benchmarks.scratch import scratch_installation
from benchmarks.timing import print_ratio, timed
from gameplay.rules.chance import Chance

SIZES = (500, 5000)
RUNS = 5
_SURNAMES, _GIVEN = "赵钱孙李周吴郑王曾单仇解区查朴", "建国秀英明华文平桂兰玉珍德志春林"


def measured(size: int) -> tuple[float, float]:
    from clubs.administration.commands import found_club
    from clubs.members.commands import save_members
    from clubs.members.listing import listed
    from clubs.names.details import Details
    from ledger.store import SYSTEM, CommandContext

    chance, club = Chance("bench"), UUID(found_club(CommandContext(SYSTEM), "bench")["id"])
    names = [
        "".join(part[chance.below(len(part))] for part in (_SURNAMES, _GIVEN, _GIVEN))
        for _ in range(size)
    ]
    rows: list[Details] = [{"name": name, "phone": f"138{n:08}"} for n, name in enumerate(names)]
    saving = timed(partial(save_members, CommandContext(SYSTEM), club, rows))
    return saving, timed(partial(listed, SYSTEM, club, query="z", sort="name"))


def main() -> None:
    runs = [[measured(size) for size in SIZES] for _ in range(RUNS)]
    for place, work in enumerate(("Saving", "Searching and sorting")):
        print_ratio(f"{work} members", SIZES, [(a[place], b[place]) for a, b in runs])


if __name__ == "__main__":
    with scratch_installation():
        main()
