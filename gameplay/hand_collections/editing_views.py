"""A club's collections, and the organizer's pages for them."""

from functools import partial
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from clubs.access.permissions import May, actor_of
from clubs.pages import club_context, posted, run_button
from clubs.queries import club_for
from frame.phrases import phrase
from frame.qr_codes import site_for_phones
from gameplay.hand_collections import commands, queries
from gameplay.hand_collections.forms import ChosenHands, CollectingForm, CollectionForm, MovingForm
from gameplay.hand_collections.models import CollectedHand, Collection
from gameplay.matches.club_hands import ended_hands
from gameplay.matches.headings import Headings
from ledger.forms import CommandForm
from ledger.store import Answer, CommandContext
from ledger.versions import Premise


def collections(request: HttpRequest, club_id: UUID) -> HttpResponse:
    actor, form = actor_of(request.user), CollectionForm(posted(request))
    club_for(actor, club_id, May.ORGANIZE if form.is_bound else May.SEE_CLUB)
    if answer := form.run(
        actor,
        lambda ctx, data: commands.create_collection(
            ctx, club_id, data["title"], data["introduction"]
        ),
    ):
        return redirect("edit_collection", answer["id"])
    return _show(request, club_id, "list", form, collections=queries.collections_of(club_id))


def collect_hands(request: HttpRequest, club_id: UUID) -> HttpResponse:
    actor, chosen = actor_of(request.user), ChosenHands(request.GET)
    club_for(actor, club_id, May.ORGANIZE)
    if not chosen.is_valid():
        messages.error(request, _("Tick the hands to add first."))
        return redirect("club_hands", club_id)
    ids, held = chosen.cleaned_data["hand"], queries.collections_of(club_id)
    form = CollectingForm(posted(request), collections=held)

    def collect(ctx: CommandContext, data: dict[str, Any]) -> Answer:
        if data["collection"]:
            return commands.add_hands(ctx, get_object_or_404(held, id=data["collection"]).id, ids)
        return commands.create_collection(ctx, club_id, data["title"], hands=ids)

    if answer := form.run(actor, collect):
        told = _("Hands added: %(added)s.") if answer["added"] else _("It already has these hands.")
        messages.success(request, told % answer)
        return redirect("edit_collection", answer["id"])
    hands, headings = ended_hands(club_id, ids), Headings()
    titles = [hands[each].title(headings) for each in ids if each in hands]
    return _show(request, club_id, "collect", form, titles=titles)


def edit_collection(request: HttpRequest, collection_id: UUID) -> HttpResponse:
    actor = actor_of(request.user)
    collection = queries.collection_to_change(actor, collection_id)

    def stored() -> dict[str, Any]:
        now = get_object_or_404(Collection, id=collection_id)
        return {"title": now.title, "introduction": now.introduction}

    form = CollectionForm(posted(request), stored=stored)
    if form.run(
        actor,
        lambda ctx, data: commands.change_collection(
            ctx, collection_id, data["title"], data["introduction"]
        ),
    ):
        messages.success(request, _("Saved."))
        return redirect("edit_collection", collection_id)
    chapters = queries.chapters_of(collection, for_club=True)
    by_entry = {chapter.entry.id: chapter for chapter in chapters}
    path = reverse("collection", args=[collection_id])
    site = site_for_phones(request, "")
    more = {
        "collection": collection,
        "rows": [(entry, by_entry.get(entry.id)) for entry in collection.entries.all()],
        "has_unpublished": queries.has_unpublished(chapters),
        "premises": _of_hands(collection_id),
        "address": request.build_absolute_uri(path),
        "is_local": not site,
    }
    return _show(request, collection.club, "edit", form, **more)


@require_POST
def move_hand(request: HttpRequest, collection_id: UUID, hand_id: UUID) -> HttpResponse:
    actor = actor_of(request.user)
    queries.collection_to_change(actor, collection_id)
    form = MovingForm(request.POST, rests_on=partial(_of_hands, collection_id))
    if form.run(
        actor, lambda ctx, data: commands.move_hand(ctx, collection_id, hand_id, data["position"])
    ):
        return redirect(f"{reverse('edit_collection', args=[collection_id])}#hand-{hand_id}")
    for errors in form.errors.values():
        messages.error(request, " ".join(map(str, errors)))
    return redirect("edit_collection", collection_id)


@require_POST
def remove_hand(request: HttpRequest, collection_id: UUID, hand_id: UUID) -> HttpResponse:
    queries.collection_to_change(actor_of(request.user), collection_id)
    done = _("The hand is out of the collection. Its notes stay in its replay.")
    run_button(request, lambda ctx: commands.remove_hand(ctx, collection_id, hand_id), done)
    return redirect("edit_collection", collection_id)


@require_POST
def publish(request: HttpRequest, collection_id: UUID) -> HttpResponse:
    queries.collection_to_change(actor_of(request.user), collection_id)
    done = _("The collection is published.")
    run_button(request, lambda ctx: commands.publish_collection(ctx, collection_id), done)
    return redirect("edit_collection", collection_id)


@require_POST
def withdraw(request: HttpRequest, collection_id: UUID) -> HttpResponse:
    queries.collection_to_change(actor_of(request.user), collection_id)
    done = _("Only the club can read the collection now.")
    run_button(request, lambda ctx: commands.withdraw_collection(ctx, collection_id), done)
    return redirect("edit_collection", collection_id)


@require_POST
def delete(request: HttpRequest, collection_id: UUID) -> HttpResponse:
    club = queries.collection_to_change(actor_of(request.user), collection_id).club
    done, rests_on = _("The collection is deleted."), partial(_of_hands, collection_id)
    run_button(request, lambda ctx: commands.delete_collection(ctx, collection_id), done, rests_on)
    return redirect("collections", club)


def _of_hands(collection_id: UUID) -> list[Premise]:
    hands = CollectedHand.objects.filter(collection=collection_id).values_list("hand", flat=True)
    return [Premise(phrase("The collection's list of hands"), "", list(hands))]


def _show(
    request: HttpRequest, club_id: UUID, page: str, form: CommandForm, **more: Any
) -> HttpResponse:
    actor = actor_of(request.user)
    context = club_context(actor, club_for(actor, club_id), "hands") | {"form": form, **more}
    return render(request, f"hand_collections/{page}.html", context, status=form.status)
