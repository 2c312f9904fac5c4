"""The public sign-up, and the organizer's buttons that answer it."""

from functools import partial
from typing import Any
from uuid import UUID

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_list_or_404, get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from clubs.access.permissions import actor_of, require_open
from clubs.aliases import aliases_of
from clubs.pages import posted, run_button
from ledger.feed.responses import cached_view
from ledger.forms import CommandForm
from ledger.store import Answer, CommandContext
from tournaments import current, queries
from tournaments.entries import sign_ups
from tournaments.entries.identities import entries_by_person
from tournaments.entries.models import SignUpDetails
from tournaments.entries.sign_up_forms import SignUpForm, TeamSignUpForm
from tournaments.entries.terms import is_open, terms_of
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
def sign_up(request: HttpRequest, tournament_id: UUID, as_team: bool = False) -> HttpResponse:
    actor = actor_of(request.user)
    tournament = queries.tournament_to_sign_up_for(actor, tournament_id)
    state = current.snapshot_of(tournament_id).state
    terms = terms_of(state)
    if as_team and not terms.takes_teams and request.method != "POST":
        return redirect("sign_up", tournament_id)
    form = (TeamSignUpForm if as_team else SignUpForm)(posted(request), terms=terms)

    def send(ctx: CommandContext, data: dict[str, Any]) -> Answer:
        if isinstance(form, TeamSignUpForm):
            players = form.players()
            return sign_ups.sign_up_team(ctx, tournament_id, data["unit"], players, data["contact"])
        own = {key: data[key] for key in data if key not in CommandForm.base_fields}
        return sign_ups.sign_up(ctx, tournament_id, **own)

    if answer := form.run(actor, send):
        return redirect("signed_up", tournament_id, answer["key"])
    entered = {each.unit_name for each in state.entrants.values() if tournament.public}
    context = {
        "tournament": tournament,
        "form": form,
        "terms": terms,
        "as_team": as_team,
        "units": sorted(entered - {""}),
        "is_open": is_open(state) and not tournament.fingerprint,
        "is_full": sign_ups.is_full(state),
    }
    return render(request, "entries/sign_up.html", context, status=form.status)


@login_not_required
@require_safe
@cached_view(of_applicant)
def signed_up(request: HttpRequest, tournament_id: UUID, key: UUID) -> HttpResponse:
    """The address is its key: only the one who signed up was given it. A team has one for all."""
    tournament = get_object_or_404(queries.tournaments(), stream=tournament_id)
    require_open(tournament.club)
    people = SignUpDetails.objects.filter(key=key).values("person")
    rows = Applicant.objects.filter(person__in=people, stream=tournament_id)
    shown = get_list_or_404(rows.select_related("person").order_by("seq"))
    state, aliases = current.snapshot_of(tournament_id).state, aliases_of(tournament.club)
    entered = entries_by_person(state, aliases)
    waiting = {each.person: each for each in queries.applications(state)}
    statuses = [
        (
            row.person.name,
            waiting.get(row.person_id),
            entered.get(aliases[row.person_id]) if row.state == "entered" else None,
        )
        for row in shown
    ]
    context = {"tournament": tournament, "state": state, "statuses": statuses}
    return render(request, "entries/signed_up.html", context)
