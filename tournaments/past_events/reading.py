"""Standings from a file or pasted text, within an event's limits; and back to text for editing."""

from collections.abc import Mapping, Sequence

from django.core.files.uploadedfile import UploadedFile
from django.utils.translation import gettext as _

from clubs.rosters.uploads import open_files
from frame.phrases import phrase
from frame.refusals import Refused
from sheets.files import ListFile
from sheets.standings import Standings, read_standings
from sheets.writing import csv_text
from tournaments.domain.regulations import MOST_ENTRIES
from tournaments.past_events.queries import Standing

MOST_POINTS = 10_000_000


def open_standings(upload: UploadedFile | None, text: str) -> ListFile:
    """A file takes the place of the text, which in a correction is there already."""
    if not upload and not text.strip():
        raise Refused("no_standings", phrase("Paste the standings, or choose their file."))
    return (open_files([upload], "") if upload else open_files([], text))[0]


def standings_from(file: ListFile, answers: Mapping[str, str]) -> Standings:
    standings = read_standings(file, answers)
    for row in standings.rows:
        if row.rank > MOST_ENTRIES or len(standings.rows) > MOST_ENTRIES:
            cause = phrase("An event has at most %(limit)s players and ranks.", limit=MOST_ENTRIES)
            raise Refused("too_many_players", cause)
        if row.points and abs(row.points) > MOST_POINTS:
            cause = phrase("Points are from −%(limit)s to %(limit)s.", limit=MOST_POINTS)
            raise Refused("bad_points", cause, row.person.place.row)
    return standings


def as_text(standings: Sequence[Standing]) -> str:
    rows = [(each.rank, each.name, each.unit, each.points) for each in standings]
    text = csv_text([(_("Rank"), _("Name"), _("Unit"), _("Points")), *rows])
    return text.replace("\t", "")
