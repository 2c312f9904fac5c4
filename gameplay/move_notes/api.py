from collections.abc import Iterator, Sequence
from typing import Any
from uuid import UUID

from django.http import Http404
from django.shortcuts import get_object_or_404
from rest_framework import serializers
from rest_framework.permissions import IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.access import permissions
from clubs.access.permissions import May
from clubs.access.routes import Appended, Created, Route, reads, writes
from frame.api import Id, PartSerializer, PlainSerializer
from gameplay.matches.api import MatchRoute
from gameplay.matches.notes import LONGEST_NOTE, NotesByHand, notes_in, place_notes
from gameplay.matches.scopes import of_match
from gameplay.matches.viewer import Action, Viewer, viewer_of
from gameplay.models import MoveNote
from gameplay.move_notes import commands
from gameplay.move_notes.showing import authors_of
from ledger.feed.responses import cached_route


class NoteChangeSerializer(PlainSerializer):
    text = serializers.CharField(max_length=LONGEST_NOTE)
    move = serializers.IntegerField(
        allow_null=True, help_text="From 1. Null while a correction has taken its move away."
    )


class NewNoteSerializer(PlainSerializer):
    hand = Id()
    move = serializers.IntegerField(help_text="From 1, as in the replay.")
    text = serializers.CharField(max_length=LONGEST_NOTE)


class NoteSerializer(NoteChangeSerializer):
    id = serializers.UUIDField()
    hand = serializers.UUIDField()
    number = serializers.IntegerField(help_text="The hand's, within its match, from 1.")
    author = serializers.CharField(allow_null=True, help_text="Only the club is told.")
    written = serializers.DateTimeField()
    published = serializers.BooleanField()


class Notes(MatchRoute):
    permission_classes = [IsAuthenticatedOrReadOnly]

    @reads(
        "The notes on a match's moves that the caller may read",
        NoteSerializer(many=True),
        parameters=[PartSerializer],
    )
    @cached_route(of_match)
    def get(self, request: Request, match_id: UUID) -> Response:
        viewer = self.viewer(Action.READ)
        listed = _listed(viewer, notes_in(match_id, viewer.is_of_club))
        return Response(NoteSerializer(self.part_of(listed), many=True).data)

    @writes("Write a note on a move of an ended hand", NewNoteSerializer, Created, 201)
    def post(self, request: Request, match_id: UUID) -> Response:
        data = self.given(NewNoteSerializer)
        return Response(commands.write_note(self.ctx(), match_id, **data), 201)


class OneNote(Route):
    @reads("One note, for the club", NoteSerializer)
    def get(self, request: Request, note_id: UUID) -> Response:
        note = get_object_or_404(MoveNote, id=note_id)
        permissions.require(self.actor, May.SEE_CLUB, note.club)
        viewer = viewer_of(self.actor, note.match, Action.READ)
        for listed in _listed(viewer, {note.hand: [note]}):
            return Response(NoteSerializer(listed).data)
        raise Http404

    @writes("Change a note, as its author or an organizer", NoteChangeSerializer, Appended)
    def put(self, request: Request, note_id: UUID) -> Response:
        data = self.given(NoteChangeSerializer)
        return Response(commands.change_note(self.ctx(), note_id, **data))

    @writes("Remove a note, as its author or an organizer", None, Appended)
    def delete(self, request: Request, note_id: UUID) -> Response:
        return Response(commands.remove_note(self.ctx(), note_id))


class NotePublication(Route):
    @writes("Publish a note to whoever may replay its hand", None, Appended)
    def post(self, request: Request, note_id: UUID) -> Response:
        return self._set(note_id, True)

    @writes("Keep a note to the club, and out of links and collections", None, Appended)
    def delete(self, request: Request, note_id: UUID) -> Response:
        return self._set(note_id, False)

    def _set(self, note_id: UUID, published: bool) -> Response:
        club = get_object_or_404(MoveNote, id=note_id).club
        return Response(commands.publish_notes(self.ctx(), club, {note_id: published}))


def _listed(viewer: Viewer, notes: NotesByHand) -> Sequence[dict[str, Any]]:
    every = [note for own in notes.values() for note in own]
    authors = authors_of(every) if viewer.is_of_club else {}
    return [
        {**vars(note), "number": number, "move": move, "author": authors.get(note.id)}
        for number, move, note in _readable(viewer, notes)
    ]


def _readable(viewer: Viewer, notes: NotesByHand) -> Iterator[tuple[int, int | None, MoveNote]]:
    for number, hand in viewer.visible_hands.items():
        placed = place_notes(hand, notes)
        yield from ((number, note.move, note) for note in placed.on_moves)
        if viewer.is_of_club:
            yield from ((number, None, note) for note in placed.displaced)
