"""A match's cached state is never served stale."""

import io
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection, transaction

from gameplay.matches import commands, state
from gameplay.matches.corrections import correct_points, record_again
from gameplay.matches.fold import fold_hands
from ledger import store
from paiju.backups import format, restoring, saving
from tests.factories import MatchFactory, record, system
from tests.services import ROOT

pytestmark = pytest.mark.database

DEAL = {"type": "deal", "dealer": 0}


def discard(card):
    return {"type": "discard", "seat": 0, "card": card}


@pytest.fixture
def match(committing_db):
    """Dealt, and in the cache."""
    match = MatchFactory()
    record(match, DEAL)
    state.load(match.stream)
    return match


def served(match):
    """The last hand's moves and the card on offer, as this thread and any other have them."""

    def look():
        loaded = state.load(match.stream)
        assert loaded.hands == fold_hands(store.read(match.stream))
        middle = loaded.hand().played(match.rules).hand.view(()).middle
        return [move["type"] for move in loaded.hand().moves], [each.cards for each in middle]

    with ThreadPoolExecutor(1) as pool:
        others = pool.submit(look).result()
        pool.submit(lambda: connection.close())
    assert look() == others
    return others


def test_a_move_reads_no_event_and_neither_does_a_page_after_it(match, monkeypatch):
    monkeypatch.delattr(store, "read_at_once")

    record(match, discard("一"))

    assert served(match) == (["deal", "discard"], ["一"])


def test_after_a_rollback(match):
    with transaction.atomic():
        record(match, discard("一"))
        assert len(state.load(match.stream).hand().moves) == 2
        assert len(state._kept[match.stream].hand().moves) == 1
        transaction.set_rollback(True)
    assert served(match) == (["deal"], [])

    record(match, discard("二"))

    assert served(match) == (["deal", "discard"], ["二"])


def test_after_each_kind_of_correction(match):
    record(match, discard("一"))
    hand = state.load(match.stream).hand().id
    served(match)

    commands.undo_move(system(), match.stream)
    record(match, discard("二"))
    assert served(match) == (["deal", "discard"], ["二"])

    correct_points(system(), match.stream, hand, {"deltas": [3, -1, -1, -1]}, "misread")
    assert served(match)[0] == ["deal", "discard", "correction"]
    assert state.load(match.stream).hand().verdict.deltas == [3, -1, -1, -1]

    record_again(system(), match.stream, hand, 0, False, "misdealt")
    assert served(match) == (["deal"], [])

    commands.void_hand(system(), match.stream, hand, "misdealt")
    assert state.load(match.stream).hand() is None


@pytest.mark.parametrize("since", [0, 1, 2])
def test_after_a_restore_whose_numbers_are_used_again(match, since, tmp_path, monkeypatch):
    saving.write_backup(tmp_path / "backup", "default")
    record(match, discard("一"))
    served(match)
    stale = state._kept[match.stream]
    moves = [discard("二"), {"type": "draw", "seat": 1, "card": "三"}][:since]

    restoring.restore(format.Reader(io.BytesIO((tmp_path / "backup").read_bytes())), replace=True)
    for move in moves:
        record(match, move)
    # As in a process that had no part in any of that.
    state._kept[match.stream], state._own.last = stale, (match.stream, stale)

    assert served(match) == (
        ["deal", *(move["type"] for move in moves)],
        [move["card"] for move in moves[-1:]],
    )


_ANOTHER_PROCESS = """
import sys, uuid, django
django.setup()
from gameplay.matches.commands import record_move, undo_move
from ledger.store import SYSTEM, CommandContext
match = uuid.UUID(sys.argv[1])
undo_move(CommandContext(SYSTEM), match)
record_move(CommandContext(SYSTEM), match, {"type": "discard", "seat": 0, "card": "\\u4e8c"})
"""


def test_after_a_write_by_another_process(match, tmp_path, monkeypatch):
    record(match, discard("一"))
    served(match)
    url = (
        "sqlite:///{NAME}"
        if connection.vendor == "sqlite"
        else "postgresql://{USER}@{HOST}:{PORT}/{NAME}"
    )
    monkeypatch.setenv("DATABASE_URL", url.format(**connection.settings_dict))
    monkeypatch.setenv("DJANGO_SETTINGS_MODULE", "paiju.settings")
    monkeypatch.setenv("PAIJU_DATA", str(tmp_path))

    subprocess.run(
        [sys.executable, "-c", _ANOTHER_PROCESS, str(match.stream)], cwd=ROOT, check=True
    )

    assert served(match) == (["deal", "discard"], ["二"])
