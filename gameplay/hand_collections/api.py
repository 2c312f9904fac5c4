from typing import Any
from uuid import UUID

from django.shortcuts import get_object_or_404
from rest_framework import serializers
from rest_framework.permissions import IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.access.permissions import May, may
from clubs.access.routes import Appended, Created, Route, reads, writes
from clubs.models import LONGEST_TITLE
from clubs.queries import club_for
from frame.api import Id, PlainSerializer
from gameplay.hand_collections import commands, queries
from gameplay.hand_collections.models import LONGEST_INTRODUCTION
from gameplay.hand_collections.scopes import of_collection
from gameplay.matches.serializers import integers
from ledger.feed.responses import cached_route


class CollectionWordsSerializer(PlainSerializer):
    title = serializers.CharField(max_length=LONGEST_TITLE)
    introduction = serializers.CharField(
        max_length=LONGEST_INTRODUCTION, allow_blank=True, default=""
    )


class ListedCollectionSerializer(CollectionWordsSerializer):
    id = serializers.UUIDField()
    published = serializers.BooleanField()


class CollectedNoteSerializer(PlainSerializer):
    move = serializers.IntegerField()
    text = serializers.CharField()


class CollectedHandSerializer(PlainSerializer):
    hand = serializers.UUIDField()
    title = serializers.CharField()
    date = serializers.DateField()
    game = serializers.CharField()
    players = serializers.ListField(child=serializers.CharField())
    outcome = serializers.CharField()
    winner = serializers.IntegerField(allow_null=True)
    deltas = integers()
    notes = CollectedNoteSerializer(many=True)
    replay = serializers.CharField(help_text="The path of its page.")
    published = serializers.BooleanField(help_text="False until the collection is published again.")


class CollectionSerializer(ListedCollectionSerializer):
    hands = CollectedHandSerializer(many=True)


class CollectingSerializer(PlainSerializer):
    hand = Id()


class CollectedSerializer(Created):
    added = serializers.IntegerField(help_text="0 if the collection had it already.")


class PlaceInCollectionSerializer(PlainSerializer):
    position = serializers.IntegerField(help_text="From 1.")


class Collections(Route):
    @reads("A club's collections of hands", ListedCollectionSerializer(many=True))
    def get(self, request: Request, club_id: UUID) -> Response:
        listed = queries.collections_of(club_for(self.actor, club_id).id)
        return Response(ListedCollectionSerializer(listed, many=True).data)

    @writes("Begin a collection", CollectionWordsSerializer, Created, 201)
    def post(self, request: Request, club_id: UUID) -> Response:
        data = self.given(CollectionWordsSerializer)
        return Response(commands.create_collection(self.ctx(), club_id, **data), 201)


class OneCollection(Route):
    permission_classes = [IsAuthenticatedOrReadOnly]

    @reads("A collection, with its hands and their notes", CollectionSerializer)
    @cached_route(of_collection)
    def get(self, request: Request, collection_id: UUID) -> Response:
        collection = queries.collection_to_read(self.actor, collection_id)
        chapters = queries.chapters_of(collection, may(self.actor, May.SEE_CLUB, collection.club))
        answer = {**vars(collection), "hands": [_as_data(chapter) for chapter in chapters]}
        return Response(CollectionSerializer(answer).data)

    @writes("Change its title or introduction", CollectionWordsSerializer, Appended)
    def put(self, request: Request, collection_id: UUID) -> Response:
        data = self.given(CollectionWordsSerializer)
        return Response(commands.change_collection(self.ctx(), collection_id, **data))

    @writes("Delete a collection. Its hands and their notes stay", None, Appended)
    def delete(self, request: Request, collection_id: UUID) -> Response:
        return Response(commands.delete_collection(self.ctx(), collection_id))

    def stored(self) -> dict[str, Any]:
        return vars(queries.collection_to_change(self.actor, self.kwargs["collection_id"]))


class CollectedHands(Route):
    @writes("Add an ended hand at the end", CollectingSerializer, CollectedSerializer)
    def post(self, request: Request, collection_id: UUID) -> Response:
        hand = self.given(CollectingSerializer)["hand"]
        return Response(commands.add_hands(self.ctx(), collection_id, [hand]))


class OneCollectedHand(Route):
    @writes("Put a hand in another place", PlaceInCollectionSerializer, Appended)
    def put(self, request: Request, collection_id: UUID, hand_id: UUID) -> Response:
        position = self.given(PlaceInCollectionSerializer)["position"]
        return Response(commands.move_hand(self.ctx(), collection_id, hand_id, position))

    @writes("Take a hand out of a collection", None, Appended)
    def delete(self, request: Request, collection_id: UUID, hand_id: UUID) -> Response:
        return Response(commands.remove_hand(self.ctx(), collection_id, hand_id))

    def stored(self) -> dict[str, Any]:
        collection = queries.collection_to_change(self.actor, self.kwargs["collection_id"])
        return vars(get_object_or_404(collection.entries, hand=self.kwargs["hand_id"]))


class CollectionPublication(Route):
    @writes("Publish a collection as it is now, after a preview", None, Appended)
    def post(self, request: Request, collection_id: UUID) -> Response:
        return Response(commands.publish_collection(self.ctx(), collection_id))

    @writes("Keep a collection to the club again", None, Appended)
    def delete(self, request: Request, collection_id: UUID) -> Response:
        return Response(commands.withdraw_collection(self.ctx(), collection_id))


def _as_data(chapter: queries.Chapter) -> dict[str, Any]:
    return {
        **vars(chapter.hand.row),
        "hand": chapter.hand.id,
        "title": chapter.title,
        "date": chapter.date,
        "game": chapter.hand.match.game,
        "players": chapter.names,
        "notes": chapter.notes.on_moves,
        "replay": f"{chapter.replay}1/",
        "published": chapter.entry.published,
    }
