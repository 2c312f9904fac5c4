"""The topic of a club's nights in the change feed."""

from ledger.feed.topics import watch
from tournaments.nights.models import Attendance, Night, NightTable

NIGHTS = "nights"

_ITS_CLUB = "SELECT club AS subject FROM nights_night WHERE id = {row}.night_id"


def register_topics() -> None:
    watch(Night, NIGHTS, "club")
    watch(Attendance, NIGHTS, _ITS_CLUB)
    watch(NightTable, NIGHTS, _ITS_CLUB)
