import threading

from ledger.sqlite3 import one_at_a_time as module
from ledger.sqlite3.one_at_a_time import letting_others_run, one_at_a_time


def started(ran):
    def run():
        with one_at_a_time():
            ran.set()

    thread = threading.Thread(target=run)
    thread.start()
    return thread


def test_another_thread_runs_only_while_the_first_waits(monkeypatch):
    monkeypatch.setattr(module, "_PATIENCE_SECONDS", 30)
    ran = threading.Event()

    with one_at_a_time():
        other = started(ran)
        assert not ran.wait(0.05)
        with letting_others_run():
            assert ran.wait(10)
    other.join()


def test_a_slow_thread_does_not_block_the_others():
    ran = threading.Event()

    with one_at_a_time():
        started(ran).join(10)
        assert ran.is_set()
