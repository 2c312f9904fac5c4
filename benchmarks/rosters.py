"""Ten times the roster may cost at most 12 times as much: `python -m benchmarks.rosters`."""

import random
import sys
from collections.abc import Callable
from uuid import UUID

from benchmarks.scratch import scratch_installation
from benchmarks.timing import timed
from sheets.files import open_file
from sheets.writing import Cell, ExportTable, to_csv, to_xlsx

SIZES = (500, 5000)
MOST_RATIO = 12
RUNS = 3
SURNAMES, GIVEN = "王李张刘陈杨黄赵吴周", "伟芳敏静丽强军明秀英国华"


def invented_roster(size: int) -> ExportTable:
    """Few enough names that the larger list is full of namesakes."""
    chance = random.Random(size)
    rows: list[list[Cell]] = [
        [
            chance.choice(SURNAMES) + "".join(chance.sample(GIVEN, 2)),
            f"第{at // 20}队",
            f"138{at:08}",
            chance.randint(30, 85),
        ]
        for at in range(size)
    ]
    return ExportTable("报名表", ["姓名", "单位", "电话", "年龄"], rows)


def costs_of(table: ExportTable) -> dict[str, float]:
    from clubs.administration.commands import found_club
    from clubs.rosters.importing import MemberImport
    from clubs.rosters.planning import ImportOptions
    from clubs.rosters.previews import preview_of
    from clubs.rosters.rows import read_rows
    from clubs.rosters.uploads import pack
    from ledger.store import SYSTEM, CommandContext

    csv, xlsx = to_csv(table), to_xlsx(table)
    files = [open_file(csv)]
    reading, options = read_rows(files, {}), ImportOptions()
    target = MemberImport(UUID(found_club(CommandContext(SYSTEM), "Invented")["id"]))
    steps: dict[str, Callable[[], object]] = {
        "Read CSV": lambda: read_rows([open_file(csv)], {}),
        "Read XLSX": lambda: read_rows([open_file(xlsx)], {}),
        "Import": lambda: target.run(CommandContext(SYSTEM), reading.rows, options),
        "Preview it again": lambda: (
            pack(files),
            preview_of(reading, target.plan(reading.rows, options), for_entry=False),
        ),
    }
    return {name: timed(step) for name, step in steps.items()}


def main() -> int:
    with scratch_installation():
        runs = [[costs_of(invented_roster(size)) for size in SIZES] for _ in range(RUNS)]
    print("| Step | {} rows | {} rows | Ratio |\n|---|---|---|---|".format(*SIZES))
    ratios = []
    for step in runs[0][0]:
        small, large = (min(run[size][step] for run in runs) for size in range(len(SIZES)))
        ratios.append(large / small)
        print(f"| {step} | {small * 1000:.0f} ms | {large * 1000:.0f} ms | {ratios[-1]:.1f} |")
    return int(max(ratios) > MOST_RATIO)


if __name__ == "__main__":
    sys.exit(main())
