"""A match's record as a file."""

from datetime import datetime

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.timezone import localtime

from gameplay.matches.fold import record_events
from gameplay.matches.headings import Headings
from gameplay.matches.notes import notes_in, with_comments
from gameplay.matches.time_of_play import time_of_play
from gameplay.matches.viewer import Viewer
from gameplay.models import Match
from gameplay.rules.record import write_record

RECORD_TYPE = "application/jsonl"
RECORD_SUFFIX = ".paiju.jsonl"


def record_text(viewer: Viewer) -> str:
    notes = notes_in(viewer.match.stream, viewer.is_of_club)
    events = record_events(with_comments(hand, notes) for hand in viewer.visible_hands.values())
    heading = Headings().of(viewer.match, time_of_play(viewer.match))
    return "".join(write_record(viewer.match.rules, viewer.names, events, heading))


def file_stem(match: Match, played_at: datetime) -> str:
    played = localtime(played_at)
    place = f"r{match.round}-t{match.table}" if match.tournament else f"{played:%H%M}-{match.game}"
    return f"{played:%Y-%m-%d}-{place}"


def record_file(viewer: Viewer) -> HttpResponse:
    return as_download(record_text(viewer), file_stem(viewer.match, time_of_play(viewer.match)))


def as_download(record: str, stem: str) -> HttpResponse:
    response = HttpResponse(record, content_type=f"{RECORD_TYPE}; charset=utf-8")
    response["Content-Disposition"] = content_disposition_header(True, stem + RECORD_SUFFIX) or ""
    return response
