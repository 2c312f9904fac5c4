"""A tournament's topics in the change feed. Those that its matches need are `gameplay`'s."""

from clubs.models import ClosedClub, Club, Person
from gameplay.models import Match
from gameplay.online.models import SeatLink
from gameplay.topics import TOURNAMENT
from ledger.feed.topics import CHANGES, ignore, watch
from tournaments import models

# What only officials see: drafts, sign-ups, warnings.
OFFICE = "office"
# Who sits where: the tournament's own topic without the check-ins.
SEATS = "seats"
# Who has a link to its online tables, and has opened it.
SEAT_LINKS = "seat links"
# Every tournament's name, days and audience.
FRONT_PAGE = "front page"

_PUBLISHED = "SELECT {row}.stream AS subject WHERE {row}.published"
_COSTLY = """SELECT {row}.stream AS subject WHERE {row}.hand_points > 0
    OR {row}.match_points > 0 OR {row}.forfeit OR {row}.kind = 'disqualification'"""
_PLAYED_IN = """SELECT stream AS subject FROM tournaments_entry WHERE person_id = {row}.id
    UNION SELECT stream FROM tournaments_substitute WHERE person_id = {row}.id"""


def register_topics() -> None:
    for kind, unseen in ((TOURNAMENT, ()), (SEATS, ("checked_in",))):
        watch(models.Tournament, kind, "stream", apart_from=("poster_address", "poster_made"))
        watch(models.Title, kind, "id")
        watch(models.Unit, kind, "tournament", on=CHANGES)
        watch(models.Entry, kind, "stream", apart_from=unseen)
        watch(models.Substitute, kind, "stream")
        watch(Person, kind, _PLAYED_IN, on=CHANGES, apart_from=("reading",))
        watch(models.Round, kind, _PUBLISHED)
        watch(models.Penalty, kind, _COSTLY)
    watch(models.Cut, TOURNAMENT, "stream")
    for own in (models.Tournament, models.Round, models.Penalty, models.Ruling, models.Applicant):
        watch(own, OFFICE, "stream")
    watch(models.SealedName, OFFICE, "tournament")
    watch(SeatLink, SEAT_LINKS, "valid_for", apart_from=("seen",))
    ignore(models.PhoneSeen, models.Boot)
    for listed in (models.Tournament, models.Title, models.Round, Club, ClosedClub):
        watch(listed, FRONT_PAGE)
    watch(Match, FRONT_PAGE, on=("INSERT", "DELETE"))
