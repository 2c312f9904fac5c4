"""The first release had no list of hands. Its data gets one with no step by its owner."""

from uuid import UUID

import pytest

from tests.gameplay.hand_search.libraries import rows_of
from tests.paiju.administering import sql
from tests.releases.make import BACKUP, RELEASES, unpack
from tests.services import wait_for

FIRST = RELEASES / "0.1.0"
SEATS = """SELECT tournament, SUM(json_array_length(deltas))
    FROM gameplay_hand JOIN gameplay_match USING (stream)
    WHERE tournament IS NOT NULL AND outcome != 'unfinished' GROUP BY tournament ORDER BY 2 DESC"""


@pytest.mark.slow
@pytest.mark.parametrize("source", ["database", "backup"])
def test_the_list_fills_by_itself(installation, source):
    if source == "database":
        unpack(FIRST, installation)
    else:
        assert installation.run("restore", FIRST / BACKUP).returncode == 0
    tournament, seats = sql(installation, SEATS)[0]
    hands = f"/tournaments/{UUID(tournament)}/hands"

    with installation.serve() as site:
        wait_for(lambda: "正在更新" not in site.get(f"{hands}/"), "the rebuild")

        assert len(rows_of(site.get(f"{hands}.csv"))) == seats > 0
