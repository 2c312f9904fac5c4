"""What a collection's kept copies rest on."""

from typing import Any
from uuid import UUID

from django.http import HttpRequest

from clubs.access import permissions
from clubs.topics import CLUB, MEMBERS
from gameplay.hand_collections.queries import collection_to_read
from gameplay.matches.scopes import topics_of
from gameplay.models import Hand, Match
from ledger.feed.scopes import Scope
from ledger.feed.topics import topic

COLLECTION = "collection"


def of_collection(request: HttpRequest, collection_id: UUID, **path: Any) -> Scope:
    collection = collection_to_read(permissions.actor_of(request.user), collection_id)
    hands = Hand.objects.filter(id__in=collection.entries.values("hand"))
    matches = Match.objects.filter(stream__in=hands.values("stream"))
    own = {topic(COLLECTION, collection_id), *(topic(k, collection.club) for k in (CLUB, MEMBERS))}
    topics = own.union(*map(topics_of, matches))
    return Scope(tuple(sorted(topics)), permissions.audience_of(request.user, collection.club))
