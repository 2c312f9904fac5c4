"""A tournament's topics in the change feed. Those that its matches need are `gameplay`'s."""

from clubs.models import Person
from gameplay.topics import TOURNAMENT
from ledger.feed.topics import CHANGES, ignore, watch
from tournaments import models

# What only officials see: drafts, sign-ups, warnings.
OFFICE = "office"

_PUBLISHED = "SELECT {row}.stream AS subject WHERE {row}.published"
_COSTLY = """SELECT {row}.stream AS subject WHERE {row}.hand_points > 0
    OR {row}.match_points > 0 OR {row}.forfeit OR {row}.kind = 'disqualification'"""
_PLAYED_IN = """SELECT stream AS subject FROM tournaments_entry WHERE person_id = {row}.id
    UNION SELECT stream FROM tournaments_substitute WHERE person_id = {row}.id"""


def register_topics() -> None:
    watch(models.Tournament, TOURNAMENT, "stream", apart_from=("poster_address", "poster_made"))
    watch(models.Title, TOURNAMENT, "id")
    watch(models.Unit, TOURNAMENT, "tournament", on=CHANGES)
    watch(models.Round, TOURNAMENT, _PUBLISHED)
    watch(models.Penalty, TOURNAMENT, _COSTLY)
    watch(Person, TOURNAMENT, _PLAYED_IN, on=CHANGES, apart_from=("reading",))
    for shown in (models.Entry, models.Substitute, models.Cut):
        watch(shown, TOURNAMENT, "stream")
    for own in (models.Tournament, models.Round, models.Penalty, models.Ruling, models.Applicant):
        watch(own, OFFICE, "stream")
    watch(models.SealedName, OFFICE, "tournament")
    ignore(models.PhoneSeen)
    ignore(models.Boot)
