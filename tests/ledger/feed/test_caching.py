import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from ledger.feed.caching import Cache


def test_however_many_ask_at_once_it_is_made_once():
    cache, made, asking = Cache(10), [], threading.Semaphore(0)

    def version():
        asking.release()
        return 1

    def make():
        made.append(object())
        # The maker has asked twice.
        assert all(asking.acquire(timeout=10) for _ in range(9))
        return made[-1]

    with ThreadPoolExecutor(8) as pool:
        answers = list(pool.map(lambda _: cache.get("key", version, make), range(8)))

    assert answers == made * 8


def test_who_comes_after_a_change_gets_nothing_that_was_begun_before_it():
    cache, stored, begun, changed = Cache(10), ["old"], threading.Event(), threading.Event()

    def slowly():
        read = stored[0]
        begun.set()
        assert changed.wait(10)
        return read

    def version_then_release():
        changed.set()
        return stored[0]

    with ThreadPoolExecutor() as pool:
        early = pool.submit(cache.get, "key", lambda: stored[0], slowly)
        assert begun.wait(10)
        stored[0] = "new"
        late = cache.get("key", version_then_release, lambda: stored[0])

    assert (early.result(), late) == ("old", "new")


def test_a_failure_is_not_kept():
    cache = Cache(10)

    with pytest.raises(ZeroDivisionError):
        cache.get("key", tuple, lambda: 1 / 0)

    assert cache.get("key", tuple, lambda: "made") == "made"


def test_it_keeps_to_its_capacity():
    cache = Cache(10, len)
    for key, value in enumerate(["aaaa", "bbbb", "cccc", "far too long to keep"]):
        assert cache.get(key, tuple, value.__str__) == value

    assert [cache.get(key, tuple, str) for key in range(4)] == ["", "bbbb", "cccc", ""]
