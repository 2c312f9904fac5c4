"""The list of players, one player's page, and the public sign-up."""

from functools import partial
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.http.request import split_domain_port
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from clubs.access.permissions import May, actor_of, may
from clubs.pages import posted, run_button
from clubs.queries import members_of
from frame.addresses import is_loopback
from ledger.forms import CommandForm
from tournaments import premises, queries
from tournaments.entries import absences, commands, forms, penalties
from tournaments.entries.absences import withdraw_player
from tournaments.entries.forms import EntryForm, SubstituteForm, WithdrawalForm
from tournaments.entries.search import find_players
from tournaments.models import Applicant
from tournaments.pages import TournamentPage
from tournaments.rounds.seating import seats_of


@login_not_required
def players(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    page = TournamentPage(request, tournament_id)
    state, members = page.state, members_of(page.tournament.club)
    if not may(page.actor, May.ORGANIZE, page.tournament.club):
        members = members.none()
    elif request.method != "POST":
        entered = commands.people_entered(state, page.tournament.club)
        members = members.exclude(person__in=entered)
    answer = page.submit(
        "members", forms.MembersForm, commands.enter_members, members=members
    ) or page.submit("filler", forms.FillerForm, commands.add_filler)
    if answer:
        messages.success(
            request, _("Players entered: %(count)s.") % {"count": len(answer["entries"])}
        )
        return page.to("entries")
    query = request.GET.get("q", "")
    ranked = [each for each in state.entrants.values() if not each.filler and not each.withdrawn]
    return page.show(
        "entries/entries.html",
        "entries",
        query=query,
        listed=find_players(state, query) if query else state.entrants.values(),
        players=len(ranked),
        present=sum(each.checked_in for each in ranked),
        applications=queries.applications(state),
        units=sorted(queries.unit_names(page.id).values()),
        is_local=is_loopback(split_domain_port(request.get_host())[0]),
        sign_up_link=request.build_absolute_uri(reverse("sign_up", args=[page.id])),
    )


@require_POST
def check_in(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    page = TournamentPage(request, tournament_id, to_change=May.REFEREE)
    present = "away" not in request.POST
    wanted = request.POST.get("here") or request.POST.get("away")
    chosen = [
        each.number
        for each in page.state.entrants.values()
        if wanted == str(each.number) or (wanted == "all" and not each.withdrawn)
    ]
    run_button(request, lambda ctx: commands.check_in(ctx, page.id, chosen, present))
    return page.to("entries")


@require_POST
def answer_sign_ups(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    page = TournamentPage(request, tournament_id)
    approve = "decline" not in request.POST
    wanted = request.POST.get("approve") or request.POST.get("decline")
    chosen = [
        each.person
        for each in queries.applications(page.state)
        if wanted == str(each.person) or (wanted == "all" and not each.waiting)
    ]
    run_button(request, lambda ctx: commands.answer_sign_ups(ctx, page.id, chosen, approve))
    return page.to("entries")


def entry(request: HttpRequest, tournament_id: UUID, number: int) -> HttpResponse:
    page = TournamentPage(request, tournament_id, May.ORGANIZE)
    state = page.state
    entrant = queries.entrant_numbered(state, number)
    upcoming = len(state.rounds) if state.still_out else state.next_round
    rounds = {"first_round": upcoming, "last_round": upcoming}
    choices = absences.seat_choices(state, number)
    own = partial(premises.of_entry, number=number)
    if (
        page.submit(
            "details",
            EntryForm,
            commands.change_entry,
            number,
            entrant=entrant,
            stored=partial(EntryForm.values_of, number=number),
        )
        or page.submit(
            "withdraw", WithdrawalForm, withdraw_player, number, choices=choices, rests_on=own
        )
        or page.submit("return", CommandForm, absences.return_player, number, rests_on=own)
        or page.submit(
            "substitute",
            SubstituteForm,
            absences.substitute,
            number,
            initial=rounds,
            rests_on=partial(premises.of_substitutes, number=number),
        )
    ):
        messages.success(request, _("Saved."))
        return page.to("entry", number)
    return page.show(
        "entries/entry.html",
        "entries",
        entrant=entrant,
        places=[
            (place, state.player_for(number, place.round.number).name)
            for place in seats_of(state.rounds, number)
        ],
        substitutes=[each for each in state.substitutes if each.entry == number],
        units=sorted(queries.unit_names(page.id).values()),
    )


def penalise(request: HttpRequest, tournament_id: UUID, number: int) -> HttpResponse:
    page = TournamentPage(request, tournament_id, May.REFEREE, May.REFEREE)
    entrant = queries.entrant_numbered(page.state, number)
    initial = {"round": len(page.state.rounds) or 1}
    rests_on = partial(premises.of_penalties, number=number)
    if page.submit(
        "only", forms.PenaltyForm, penalties.penalise, number, initial=initial, rests_on=rests_on
    ):
        messages.success(request, _("The penalty is recorded."))
        return page.to("fouls")
    advice = _(
        "Lateness costs 10 hand points up to 10 minutes and 20 up to 15, then the match. "
        "A forfeit scores nothing in that round. Disqualification ends the player's tournament."
    )
    title = _("Penalise %(name)s") % {"name": entrant.name}
    return page.show("tournaments/action.html", "entries", title=title, advice=advice)


@login_not_required
def sign_up(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    actor = actor_of(request.user)
    tournament = queries.tournament_to_sign_up_for(actor, tournament_id)
    form = forms.SignUpForm(posted(request))
    if answer := form.run(
        actor,
        lambda ctx, data: commands.sign_up(
            ctx, tournament_id, data["name"], data["unit"], data["contact"]
        ),
    ):
        return redirect("signed_up", tournament_id, answer["id"])
    state = queries.state_of(tournament)
    context = {
        "tournament": tournament,
        "form": form,
        "is_open": state.regulations.sign_up and not tournament.fingerprint,
        "is_full": state.places_left is not None
        and state.places_left <= len(queries.applications(state)),
    }
    return render(request, "entries/sign_up.html", context, status=form.status)


@login_not_required
@require_safe
def signed_up(request: HttpRequest, tournament_id: UUID, person_id: UUID) -> HttpResponse:
    """The address is its key: only the one who signed up was given it."""
    applicant = get_object_or_404(Applicant, stream=tournament_id, person_id=person_id)
    tournament = queries.tournaments().get(stream=tournament_id)
    if tournament.fingerprint and applicant.state != "entered":
        # The archive of a finished tournament gives this address away.
        raise Http404
    state = queries.state_of(tournament)
    context = {
        "tournament": tournament,
        "applicant": applicant,
        "application": next(
            (a for a in queries.applications(state) if a.person == person_id), None
        ),
        "entrant": next((e for e in state.entrants.values() if e.person == person_id), None),
    }
    return render(request, "entries/signed_up.html", context)
