"""The public sign-up, and the organizer's buttons that answer it."""

from functools import partial
from uuid import UUID

from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from clubs.access.permissions import actor_of, require_open
from clubs.aliases import aliases_of
from clubs.pages import posted, run_button
from ledger.feed.responses import cached_view
from tournaments import queries
from tournaments.entries import forms, sign_ups
from tournaments.entries.identities import entries_by_person
from tournaments.models import Applicant
from tournaments.pages import TournamentPage
from tournaments.scopes import of_applicant


@require_POST
def answer_sign_ups(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    page = TournamentPage(request, tournament_id)
    button = next((name for name in ("decline", "restore") if name in request.POST), "approve")
    listed = queries.applications(page.state, "declined" if button == "restore" else "waiting")
    people = page.pressed_for(button, {each.person: not each.waiting for each in listed})
    who = {each: said for each in people if (said := request.POST.get(f"who-{each}"))}
    answer = partial(sign_ups.answer_sign_ups, approve=button == "approve", who=who)
    command = sign_ups.restore_sign_ups if button == "restore" else answer
    run_button(request, lambda ctx: command(ctx, page.id, people))
    return page.to("entries")


@login_not_required
def sign_up(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    actor = actor_of(request.user)
    tournament = queries.tournament_to_sign_up_for(actor, tournament_id)
    form = forms.SignUpForm(posted(request))
    if answer := form.run(
        actor,
        lambda ctx, data: sign_ups.sign_up(
            ctx, tournament_id, data["name"], data["unit"], data["contact"]
        ),
    ):
        return redirect("signed_up", tournament_id, answer["id"])
    state = queries.state_of(tournament)
    context = {
        "tournament": tournament,
        "form": form,
        "is_open": sign_ups.is_open(state) and not tournament.fingerprint,
        "is_full": state.places_left is not None
        and state.places_left <= len(queries.applications(state)),
    }
    return render(request, "entries/sign_up.html", context, status=form.status)


@login_not_required
@require_safe
@cached_view(of_applicant)
def signed_up(request: HttpRequest, tournament_id: UUID, person_id: UUID) -> HttpResponse:
    """The address is its key: only the one who signed up was given it."""
    applicant = get_object_or_404(Applicant, stream=tournament_id, person_id=person_id)
    tournament = get_object_or_404(queries.tournaments(), stream=tournament_id)
    require_open(tournament.club)
    if tournament.fingerprint and applicant.state != "entered":
        # The archive of a finished tournament gives this address away.
        raise Http404
    state = queries.state_of(tournament)
    aliases = aliases_of(tournament.club)
    entrant = entries_by_person(state, aliases).get(aliases[person_id])
    context = {
        "tournament": tournament,
        "state": state,
        "applicant": applicant,
        "application": next(
            (a for a in queries.applications(state) if a.person == person_id), None
        ),
        "entrant": entrant if applicant.state == "entered" else None,
    }
    return render(request, "entries/signed_up.html", context)
