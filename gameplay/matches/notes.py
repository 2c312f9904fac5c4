"""Notes on a match's moves: which move each is on, who may read it, and its form in a record."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import timedelta
from functools import cache
from typing import NamedTuple
from uuid import UUID

from django.utils import timezone
from django.utils.crypto import salted_hmac

from frame.phrases import phrase
from frame.refusals import Refused
from frame.text_input import paragraphs_of
from gameplay.matches.fold import RecordedHand
from gameplay.models import Match, MoveNote
from gameplay.rules.protocol import Event

LONGEST_NOTE = 2000
MOST_NOTES_A_HAND = 500

_BETWEEN = "\n\n"

NotesByHand = Mapping[UUID, Sequence[MoveNote]]


class PlacedNotes(NamedTuple):
    # In the order of play.
    by_move: dict[int, list[MoveNote]]
    # Their move, or one before it, has been taken back or recorded otherwise.
    displaced: list[MoveNote]

    @property
    def on_moves(self) -> list[MoveNote]:
        return [note for notes in self.by_move.values() for note in notes]


def positions_in(moves: Sequence[Event]) -> list[str]:
    """For each move, a digest of the hand up to it."""
    digest, positions = hashlib.sha256(), []
    for move in moves:
        digest.update(json.dumps(move, sort_keys=True).encode())
        positions.append(digest.hexdigest()[:32])
    return positions


def place_notes(hand: RecordedHand, notes: NotesByHand) -> PlacedNotes:
    own, placed = notes.get(hand.id, ()), PlacedNotes({}, [])
    positions = positions_in(hand.moves) if own else []
    for note in own:
        if positions[note.move - 1 : note.move] == [note.position]:
            placed.by_move.setdefault(note.move, []).append(note)
        else:
            placed.displaced.append(note)
    return placed


def notes_in(match_id: UUID, for_club: bool) -> NotesByHand:
    """Anybody else reads only those that are published."""
    return _by_hand(_notes(match=match_id) if for_club else _notes(match=match_id, published=True))


def club_notes_on(hands: Collection[UUID]) -> NotesByHand:
    return _by_hand(_notes(hand__in=hands))


def released_notes(releases: Mapping[UUID, Collection[str]]) -> NotesByHand:
    """For each hand, its published notes and those that a link or a collection lists."""
    notes = _notes(hand__in=releases, release__isnull=False)
    return _by_hand(note for note in notes if is_released(note, releases[note.hand]))


def is_released(note: MoveNote, releases: Collection[str]) -> bool:
    return note.published or str(note.release) in releases


def noted_among(hands: Collection[UUID]) -> set[UUID]:
    return set(MoveNote.objects.filter(hand__in=hands).values_list("hand", flat=True).distinct())


def with_comments(hand: RecordedHand, notes: NotesByHand) -> RecordedHand:
    """To be written to a record. A move's notes are one comment, which names no author."""
    moves = list(hand.moves)
    for move, own in place_notes(hand, notes).by_move.items():
        moves[move - 1] = {**moves[move - 1], "comment": _BETWEEN.join(note.text for note in own)}
    return replace(hand, moves=moves)


def keep_comments(
    match: Match,
    hands: Mapping[UUID, RecordedHand],
    comments: Mapping[int, str],
    places: Mapping[int, tuple[UUID, int]],
) -> int:
    """Store what an upload's comments say that their moves' notes don't, and count the new notes.

    `places` gives the hand and the move of each line.
    """
    positions_of = cache(lambda hand: positions_in(hands[hand].moves))
    stored: defaultdict[tuple[UUID, str], list[MoveNote]] = defaultdict(list)
    counts: defaultdict[UUID, int] = defaultdict(int)
    for note in _notes(match=match.stream) if comments else ():
        stored[note.hand, note.position].append(note)
        counts[note.hand] += 1
    new: list[MoveNote] = []
    now = timezone.now()
    for line in sorted(comments.keys() & places.keys()):
        hand, move = places[line]
        position, paragraphs = positions_of(hand)[move - 1], paragraphs_of(comments[line])
        upload = salted_hmac("gameplay.comment", repr(paragraphs), algorithm="sha256").hexdigest()
        if any(note.upload == upload[:32] for note in stored[hand, position]):
            continue
        said = {each for note in stored[hand, position] for each in note.text.split(_BETWEEN)}
        for text in _packed(each for each in _cut(paragraphs) if each not in said):
            counts[hand] += 1
            check_count(counts[hand], line)
            new.append(
                MoveNote(
                    club=match.club,
                    match=match.stream,
                    hand=hand,
                    move=move,
                    position=position,
                    event=hands[hand].moves[move - 1],
                    text=text,
                    # So that the parts of a long comment keep their order.
                    written=now + timedelta(microseconds=len(new)),
                    upload=upload[:32],
                )
            )
    return len(MoveNote.objects.bulk_create(new))


def check_count(notes: int, line: int | None = None) -> None:
    if notes > MOST_NOTES_A_HAND:
        cause = phrase("A hand can have at most %(limit)s notes.", limit=MOST_NOTES_A_HAND)
        raise Refused("too_many_notes", cause, line)


def _notes(**having: object) -> Iterable[MoveNote]:
    return MoveNote.objects.filter(**having).order_by("move", "written", "id")


def _by_hand(notes: Iterable[MoveNote]) -> NotesByHand:
    grouped: dict[UUID, list[MoveNote]] = {}
    for note in notes:
        grouped.setdefault(note.hand, []).append(note)
    return grouped


def _cut(paragraphs: Iterable[str]) -> Iterator[str]:
    for paragraph in paragraphs:
        for start in range(0, len(paragraph), LONGEST_NOTE):
            yield paragraph[start : start + LONGEST_NOTE].strip()


def _packed(paragraphs: Iterable[str]) -> list[str]:
    """As few notes as will hold them."""
    texts: list[str] = []
    for paragraph in paragraphs:
        if texts and len(texts[-1]) + len(_BETWEEN) + len(paragraph) <= LONGEST_NOTE:
            texts[-1] += _BETWEEN + paragraph
        else:
            texts.append(paragraph)
    return texts
