"""A match's record as a file."""

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.timezone import localtime

from gameplay.matches.queries import MatchView

RECORD_TYPE = "application/jsonl"


def record_file(view: MatchView) -> HttpResponse:
    match = view.match
    played = localtime(match.played_at)
    place = f"r{match.round}-t{match.table}" if match.tournament else f"{played:%H%M}-{match.game}"
    name = f"{played:%Y-%m-%d}-{place}.paiju.jsonl"
    response = HttpResponse(view.record(), content_type=f"{RECORD_TYPE}; charset=utf-8")
    response["Content-Disposition"] = content_disposition_header(True, name) or ""
    return response
