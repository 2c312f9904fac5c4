"""A match's record as a file."""

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.timezone import localtime

from gameplay.matches.fold import record_events
from gameplay.matches.time_of_play import time_of_play
from gameplay.matches.viewer import Viewer
from gameplay.rules.record import write_record

RECORD_TYPE = "application/jsonl"


def record_text(viewer: Viewer) -> str:
    events = record_events(viewer.visible_hands.values())
    return "".join(write_record(viewer.match.rules, viewer.names, events))


def record_file(viewer: Viewer) -> HttpResponse:
    match = viewer.match
    played = localtime(time_of_play(match))
    place = f"r{match.round}-t{match.table}" if match.tournament else f"{played:%H%M}-{match.game}"
    name = f"{played:%Y-%m-%d}-{place}.paiju.jsonl"
    response = HttpResponse(record_text(viewer), content_type=f"{RECORD_TYPE}; charset=utf-8")
    response["Content-Disposition"] = content_disposition_header(True, name) or ""
    return response
