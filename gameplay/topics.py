"""The topics of a competition's matches: a tournament's, or a club's own tables."""

from gameplay.models import Hand, Match, MoveNote
from ledger.feed.topics import watch

# What every reader of a tournament may see of it apart from its matches, and so may be told of.
TOURNAMENT = "tournament"
# The matches' rows, which a deal changes and an ordinary move does not.
MATCHES = "matches"
# The same without the deals: what standings are worked out from.
RESULTS = "results"
# Fouls, calls, appeals and signatures. Only a referee may know when it moves.
DESK = "desk"
# A table's link, by its match; and the volunteers', by their tournament.
LINKS = "links"
# The notes on a match's moves, published or not.
NOTES = "notes"

_OF_MATCH = "SELECT coalesce({row}.tournament, {row}.club) AS subject"
# For a row that was written from a match's stream.
ITS_COMPETITION = (
    "SELECT coalesce(tournament, club) AS subject FROM gameplay_match WHERE stream = {row}.stream"
)
OF_LINK = 'SELECT coalesce({row}."match", {row}.tournament) AS subject'


def register_topics() -> None:
    watch(Match, MATCHES, _OF_MATCH)
    watch(Match, RESULTS, _OF_MATCH, apart_from=("hands",))
    watch(Hand, DESK, ITS_COMPETITION)
    watch(MoveNote, NOTES, 'SELECT {row}."match" AS subject')
