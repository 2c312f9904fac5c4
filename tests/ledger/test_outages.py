import pytest
from django.db import OperationalError, connection

from ledger.progress import quietly
from ledger.rebuilding import rebuild
from ledger.verification import verify


@pytest.mark.parametrize("work", [rebuild, verify])
def test_a_database_that_goes_away_is_no_damaged_ledger(club, work):
    def away(execute, statement, *more):
        if "seq > " in statement:
            raise OperationalError("the connection is closed")
        return execute(statement, *more)

    with connection.execute_wrapper(away), pytest.raises(OperationalError):
        work(quietly)
