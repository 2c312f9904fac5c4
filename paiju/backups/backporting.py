"""Repeating a change in a database of an earlier release, so that this release isn't needed for it.

A backup from before an upgrade must stay one that the earlier release can restore. Only today's
code can erase a person, so it does that in a migrated copy, and the changed rows are copied back.
"""

import sqlite3
from contextlib import closing
from pathlib import Path

from ledger.feed import topics


def backport(old: Path, before: Path, after: Path, derived: set[str]) -> bool:
    """Change `old` as `before` changed into `after`. False, with no change, if it doesn't fit."""
    with closing(sqlite3.connect(old)) as database:
        for name, file in (("was", before), ("now", after)):
            database.execute(f"ATTACH ? AS {name}", [str(file)])
        names = database.execute(
            "SELECT name FROM now.sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
            f" AND name != '{topics.TABLE}'"
        ).fetchall()
        try:
            # Derived tables hold no words, and are rebuilt by whichever release needs a new one.
            fits = all(_copy_changes(database, name) or name in derived for (name,) in names)
        except sqlite3.IntegrityError:
            return False
        if fits and not database.execute("PRAGMA main.foreign_key_check").fetchall():
            database.commit()
            return True
    return False


def _copy_changes(database: sqlite3.Connection, name: str) -> bool:
    table = f'"{name}"'
    described = database.execute(f"PRAGMA now.table_info({table})").fetchall()
    columns = [row[1] for row in described]
    keys = [row[1] for row in described if row[5]]
    old_columns = {row[1] for row in database.execute(f"PRAGMA main.table_info({table})")}

    def only_in(one: str, other: str) -> dict[tuple[object, ...], dict[str, object]]:
        found = database.execute(
            f"SELECT * FROM {one}.{table} EXCEPT SELECT * FROM {other}.{table}"
        )
        rows = [dict(zip(columns, row, strict=True)) for row in found]
        return {tuple(row[key] for key in keys): row for row in rows}

    was, now = only_in("was", "now"), only_in("now", "was")
    if not old_columns.issuperset(keys):
        # If rows changed in a table that is new, a migration has moved their data there.
        return not was
    where = " AND ".join(f'"{key}" = ?' for key in keys)
    for key in was.keys() - now.keys():
        database.execute(f"DELETE FROM main.{table} WHERE {where}", key)
    for key in now.keys() & was.keys():
        for column, value in now[key].items():
            if value != was[key][column] and column in old_columns:
                sql = f'UPDATE main.{table} SET "{column}" = ? WHERE {where}'
                database.execute(sql, [value, *key])
            elif value != was[key][column] and was[key][column]:
                return False
    shared = [column for column in columns if column in old_columns]
    listed, marks = ", ".join(f'"{each}"' for each in shared), ", ".join("?" * len(shared))
    for key in now.keys() - was.keys():
        values = [now[key][column] for column in shared]
        database.execute(f"INSERT INTO main.{table} ({listed}) VALUES ({marks})", values)
    return True
