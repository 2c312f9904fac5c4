import threading
from concurrent.futures import ThreadPoolExecutor

from ledger.long_requests import in_child


def test_strangers_leave_a_turn_for_those_with_a_session_or_a_token(rf, settings):
    begun, may_end = threading.Semaphore(0), threading.Event()
    known = [{"Authorization": "Bearer x"}, {"Cookie": f"{settings.SESSION_COOKIE_NAME}=x"}]

    def review():
        begun.release()
        return may_end.wait(30)

    with ThreadPoolExecutor(4) as threads:
        reviews = [threads.submit(in_child, rf.get("/"), review) for _ in range(3)]
        try:
            assert [begun.acquire(timeout=seconds) for seconds in (10, 0.2)] == [True, False]
            for headers in known:
                sheets = threads.submit(in_child, rf.get("/", headers=headers), str, "sheets")
                assert sheets.result(10) == "sheets"
        finally:
            may_end.set()

    assert [each.result() for each in reviews] == [True] * 3
