"""Entering or correcting a past event, in two steps: the standings as typed, then their preview."""

from collections.abc import Callable
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from clubs.access.permissions import May, actor_of
from clubs.pages import club_context, posted
from clubs.queries import club_for
from clubs.rosters.forms import PreviewForm
from clubs.rosters.preview_page import as_asked
from clubs.rosters.uploads import pack, unpack
from frame.refusals import Refused
from ledger.forms import CommandForm, Premises
from ledger.long_requests import long_running
from ledger.store import Answer, CommandContext
from tournaments.past_events import commands
from tournaments.past_events.commands import TypedStandings
from tournaments.past_events.forms import EventForm
from tournaments.past_events.models import PastEvent
from tournaments.past_events.previews import digest_of, preview_of
from tournaments.past_events.queries import past_event_to_change, standings_in
from tournaments.past_events.reading import as_text, open_standings, standings_from
from tournaments.past_events.views import premises_of

Save = Callable[[CommandContext, PastEvent, TypedStandings], Answer]


@long_running
@never_cache
def enter(request: HttpRequest, club_id: UUID) -> HttpResponse:
    club_for(actor_of(request.user), club_id, May.ORGANIZE)

    def save(ctx: CommandContext, event: PastEvent, typed: TypedStandings) -> Answer:
        return commands.enter_past_event(ctx, club_id, event.title, event.day, event.game, typed)

    return _Steps(request, PastEvent(club=club_id), save, tuple).answer({})


@long_running
@never_cache
def correct(request: HttpRequest, event_id: UUID) -> HttpResponse:
    actor = actor_of(request.user)
    stored = past_event_to_change(actor, event_id)

    def save(ctx: CommandContext, event: PastEvent, typed: TypedStandings) -> Answer:
        return commands.correct_past_event(ctx, event_id, event.title, event.day, event.game, typed)

    steps = _Steps(
        request, stored, save, lambda: premises_of(past_event_to_change(actor, event_id))
    )
    initial = {"title": stored.title, "day": stored.day, "game": stored.game}
    return steps.answer(initial | {"text": as_text(standings_in(stored))})


class _Steps:
    def __init__(self, request: HttpRequest, event: PastEvent, save: Save, rests_on: Premises):
        self.request, self.event, self.save, self.rests_on = request, event, save, rests_on
        self.actor = actor_of(request.user)

    def answer(self, initial: dict[str, Any]) -> HttpResponse:
        version = CommandForm(rests_on=self.rests_on)["expected"].value()
        sent, initial = posted(self.request), initial | {"expected": version}
        if sent and "back" in sent:
            return self._show("form", EventForm(initial=initial | sent.dict()))
        typed = EventForm(sent, self.request.FILES or None, initial=initial)
        if typed.is_valid():
            try:
                return self._preview(typed)
            except Refused as refusal:
                typed.add_error(None, refusal.say(_))
        return self._show("form", typed)

    def _preview(self, typed: EventForm) -> HttpResponse:
        event, data, sent = self.event, typed.cleaned_data, self.request.POST
        event.title, event.day, event.game = data["title"], data["day"], data["game"]
        commands.checked(event)
        form = PreviewForm(sent, rests_on=self.rests_on)
        files = unpack(sent["packed"]) if "packed" in sent else []
        file = files[0] if files else open_standings(data["file"], data["text"])
        answers, options = form.answers(), form.options()
        standings = standings_from(file, answers)
        is_seen = sent.get("read_as") == digest_of(standings)
        # A choice goes by its row's index, which another reading may give to another row.
        given = TypedStandings(
            standings, options.choices if is_seen else {}, options.leave_out_refused
        )
        asked = [g for g in standings.guesses if g.is_ambiguous and answers.get(g.key) != g.value]
        if not is_seen or "again" in sent:
            form = PreviewForm(initial={"packed": pack([file])})
            form.initial["expected"] = data["expected"]
        elif asked:
            told = _("Nothing was imported. Answer this first: %(question)s")
            form.add_error(None, told % {"question": asked[0].question.say(_)})
        elif saved := form.run(self.actor, lambda ctx, _data: self.save(ctx, event, given)):
            messages.success(self.request, _("Saved."))
            return redirect("past_event", saved["id"])
        preview = preview_of(event, given)
        guesses = [as_asked(each, answers) for each in preview["guesses"]]
        return self._show(
            "preview",
            form,
            preview=preview,
            questions=[each for each in guesses if each["is_ambiguous"]],
            guesses=[each for each in guesses if not each["is_ambiguous"]],
            text=data["text"] if file.is_pasted else "",
            read_as=digest_of(standings),
            leave_out_refused=given.leave_out_refused,
        )

    def _show(self, page: str, form: EventForm | PreviewForm, **more: Any) -> HttpResponse:
        context = club_context(self.actor, club_for(self.actor, self.event.club), "past_events")
        context |= {"form": form, "event": self.event, **more}
        return render(self.request, f"past_events/{page}.html", context, status=form.status)
