"""The pages behind the replay's panel. Each leads back to the move that it was about."""

from dataclasses import replace
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from clubs.access import permissions
from clubs.access.permissions import May, actor_of
from clubs.pages import posted, run_button
from frame.phrases import phrase
from gameplay.matches.club_hands import ClubHand, standing_hand
from gameplay.matches.notes import club_notes_on, place_notes
from gameplay.matches.queries import match_of
from gameplay.matches.viewer import Action
from gameplay.models import MoveNote
from gameplay.move_notes import commands
from gameplay.move_notes.forms import NoteForm, PublishingForm
from gameplay.scoresheet.views import match_context, viewer_for
from ledger.forms import CommandForm
from ledger.store import Answer, CommandContext
from ledger.versions import Premise


def write_note(request: HttpRequest, match_id: UUID, hand_id: UUID) -> HttpResponse:
    actor, club = actor_of(request.user), match_of(match_id).club
    permissions.require(actor, May.SEE_CLUB, club)
    hand = standing_hand(club, hand_id, match_id)
    form = NoteForm(posted(request), hand=hand)
    if form.run(
        actor,
        lambda ctx, data: commands.write_note(ctx, match_id, hand_id, data["move"], data["text"]),
    ):
        return _to_move(hand, form.cleaned_data["move"])
    return hand_page(request, "move_notes/write.html", hand, form)


def change_note(request: HttpRequest, note_id: UUID) -> HttpResponse:
    actor = actor_of(request.user)
    note = commands.note_to_change(actor, note_id)
    hand = _ended(standing_hand(note.club, note.hand))

    def stored() -> dict[str, Any]:
        now = get_object_or_404(MoveNote, id=note_id)
        is_placed = place_notes(hand.recorded, {hand.id: [now]}).by_move
        return {"text": now.text, "move": now.move if is_placed else None}

    form = NoteForm(posted(request), hand=hand, stored=stored, is_displaced=not stored()["move"])
    if form.run(
        actor, lambda ctx, data: commands.change_note(ctx, note_id, data["text"], data["move"])
    ):
        return _to_move(hand, form.cleaned_data["move"])
    withdraws = note.release and not permissions.may(actor, May.ORGANIZE, note.club)
    more = {"note": note, "withdraws": withdraws, "premises": _of_note(note_id)}
    return hand_page(request, "move_notes/write.html", hand, form, **more)


@require_POST
def remove_note(request: HttpRequest, note_id: UUID) -> HttpResponse:
    note = commands.note_to_change(actor_of(request.user), note_id)
    hand = _ended(standing_hand(note.club, note.hand))
    done = _("The note is removed.")
    run_button(
        request, lambda ctx: commands.remove_note(ctx, note_id), done, lambda: _of_note(note_id)
    )
    return _to_move(hand, min(note.move, len(hand.recorded.moves)))


def publish_notes(request: HttpRequest, match_id: UUID, hand_id: UUID) -> HttpResponse:
    hand = organizers_hand(request, match_id, hand_id)
    notes = place_notes(hand.recorded, club_notes_on([hand_id])).on_moves
    form = PublishingForm(posted(request), hand=hand, notes=notes)

    def publish(ctx: CommandContext, data: dict[str, Any]) -> Answer:
        ticked = data["published"]
        # One that was never ticked may be in a shared link, and stays there.
        chosen = {
            note.id: note.id in ticked for note in notes if note.published or note.id in ticked
        }
        return commands.publish_notes(replace(ctx, sent=[hand_id, ticked]), hand.match.club, chosen)

    if form.run(actor_of(request.user), publish):
        messages.success(request, _("Saved."))
        return _to_move(hand, notes[0].move if notes else None)
    return hand_page(request, "move_notes/publish.html", hand, form, notes=notes)


def organizers_hand(request: HttpRequest, match_id: UUID, hand_id: UUID) -> ClubHand:
    club = match_of(match_id).club
    permissions.require(actor_of(request.user), May.ORGANIZE, club)
    return _ended(standing_hand(club, hand_id, match_id))


def hand_page(
    request: HttpRequest, template: str, hand: ClubHand, form: CommandForm, **more: Any
) -> HttpResponse:
    around = match_context(viewer_for(request, hand.match.stream, Action.READ), "replay")
    context = around | {"hand": hand, "form": form, **more}
    return render(request, template, context, status=form.status)


def _ended(hand: ClubHand) -> ClubHand:
    """A note may tell of its hand's cards."""
    if not hand.has_ended:
        raise Http404
    return hand


def _to_move(hand: ClubHand, move: int | None) -> HttpResponse:
    return redirect("replay", hand.match.stream, hand.number, move or 1)


def _of_note(note_id: UUID) -> list[Premise]:
    texts = MoveNote.objects.filter(id=note_id).values_list("text", flat=True)
    return [Premise(phrase("Note"), text) for text in texts]
