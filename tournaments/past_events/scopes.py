"""What a past event's kept copies rest on."""

from typing import Any
from uuid import UUID

from django.http import HttpRequest

from clubs.access.permissions import actor_of, audience_of
from clubs.topics import CLUB
from ledger.feed.scopes import Scope
from ledger.feed.topics import topic, watch
from tournaments.past_events.models import FinalPlace, PastEvent
from tournaments.past_events.queries import past_event_to_read

PAST_EVENT = "past event"


def register_topics() -> None:
    watch(PastEvent, PAST_EVENT, "id")
    watch(FinalPlace, PAST_EVENT, "event_id")


def of_past_event(request: HttpRequest, event_id: UUID, **path: Any) -> Scope:
    club = past_event_to_read(actor_of(request.user), event_id).club
    return Scope((topic(PAST_EVENT, event_id), topic(CLUB, club)), audience_of(request.user, club))
