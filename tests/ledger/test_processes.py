import os
import sys
import time

import psutil
import pytest

from frame.phrases import phrase
from frame.refusals import Refused
from ledger import processes
from ledger.processes import Child, ChildEnded, Pool


def refuse():
    raise Refused("no", phrase("Not %(what)s.", what="this"))


@pytest.fixture
def pool(settings):
    settings.CHILD_PROCESSES = True
    yield Pool(is_upkeep=True)
    for child in list(processes._children):
        child.stop()


def test_a_child_answers_refuses_and_fails_as_the_function_does(pool):
    child = pool.call(os.getpid)

    with pytest.raises(Refused) as refusal:
        pool.call(refuse)
    with pytest.raises(ZeroDivisionError):
        pool.call(divmod, 1, 0)
    pool.call(print, "What it prints is no answer.")

    assert (refusal.value.code, refusal.value.cause.say()) == ("no", "Not this.")
    assert pool.call(os.getpid) == child != os.getpid()
    if sys.platform != "win32":
        assert psutil.Process(child).nice() > psutil.Process().nice()


@pytest.mark.slow
def test_a_child_that_dies_or_has_grown_large_is_replaced(pool, monkeypatch):
    with pytest.raises(ChildEnded):
        pool.call(os._exit, 9)
    monkeypatch.setattr(processes, "_LARGEST_KEPT", 1)

    assert not psutil.pid_exists(pool.call(os.getpid))


@pytest.mark.slow
def test_a_child_ends_in_the_middle_of_a_call_when_its_pipe_closes(pool):
    child = Child(is_upkeep=False)
    pipe = child._process.stdin
    child.call(os.getpid)
    processes.pickle.dump(processes.pickle.dumps((time.sleep, (600,))), pipe)

    pipe.close()

    assert child._process.wait(30) == 0
