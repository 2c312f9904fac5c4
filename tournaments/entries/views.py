"""The list of players, and one player's page."""

from functools import partial
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from clubs.access.permissions import May, may
from clubs.aliases import aliases_of
from clubs.pages import run_button
from clubs.queries import members_of
from frame.addresses import is_loopback
from frame.paging import page_of
from ledger.feed.responses import cached_view
from ledger.forms import CommandForm
from tournaments import premises, queries
from tournaments.entries import (
    applicants,
    commands,
    forms,
    penalties,
    removal,
    returns,
    substitutes,
    terms,
    withdrawals,
)
from tournaments.entries.forms import EntryForm, SubstituteForm, WithdrawalForm
from tournaments.entries.search import find_players
from tournaments.entries.withdrawals import withdraw_player
from tournaments.pages import TournamentPage
from tournaments.rounds.seating import seats_of
from tournaments.scopes import of_tournament

# Most tournaments fit on one, so that one tap checks everybody in.
_PLAYERS_A_PAGE = 256


@login_not_required
@cached_view(of_tournament)
def players(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    page = TournamentPage(request, tournament_id)
    state, members = page.state, members_of(page.tournament.club)
    may_organize = may(page.actor, May.ORGANIZE, page.tournament.club)
    if not may_organize:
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
    found = find_players(state, query) if query else list(state.entrants.values())
    listed = page_of(found, request.GET.get("page"), _PLAYERS_A_PAGE)
    absent = [str(e.number) for e in listed if not (e.checked_in or e.filler or e.withdrawn)]
    applications = queries.applications(state)
    return page.show(
        "entries/entries.html",
        "entries",
        query=query,
        listed=listed,
        absent=len(absent),
        shown=" ".join(absent),
        players=len(ranked),
        present=sum(each.checked_in for each in ranked),
        queue=applicants.queue_of(state) if may_organize else [],
        fitting=" ".join(str(each.person) for each in applications if not each.waiting),
        declined=queries.applications(state, "declined"),
        may_sign_up=terms.is_open(state),
        units=sorted(queries.unit_names(page.id).values()),
        is_local=is_loopback(split_domain_port(request.get_host())[0]),
        sign_up_link=request.build_absolute_uri(reverse("sign_up", args=[page.id])),
    )


@require_POST
def check_in(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    page = TournamentPage(request, tournament_id, to_change=May.REFEREE)
    present = "away" not in request.POST
    playing = {each.number: not each.withdrawn for each in page.state.entrants.values()}
    chosen = page.pressed_for("here" if present else "away", playing)
    run_button(request, lambda ctx: commands.check_in(ctx, page.id, chosen, present))
    return redirect(reverse("entries", args=[page.id], query=request.GET))


def entry(request: HttpRequest, tournament_id: UUID, number: int) -> HttpResponse:
    page = TournamentPage(request, tournament_id, May.ORGANIZE)
    state = page.state
    entrant = queries.entrant_numbered(state, number)
    upcoming = next((seat.round.number for seat in state.open_seats(number)), state.next_round)
    rounds = {"first_round": upcoming, "last_round": upcoming}
    choices = withdrawals.seat_choices(state, number)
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
        or page.submit("return", CommandForm, returns.return_player, number, rests_on=own)
        or page.submit(
            "substitute",
            SubstituteForm,
            substitutes.substitute,
            number,
            initial=rounds,
            rests_on=partial(premises.of_substitutes, number=number),
        )
    ):
        messages.success(request, _("Saved."))
        return page.to("entry", number)
    if page.submit("remove", CommandForm, removal.remove_entry, number, rests_on=own):
        messages.success(request, _("The entry is removed."))
        return page.to("entries")
    return page.show(
        "entries/entry.html",
        "entries",
        entrant=entrant,
        contacts=applicants.contacts_given(
            page.id, aliases_of(page.tournament.club).ids_of(entrant.person)
        ),
        may_remove=removal.may_remove(state, number),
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
    initial = {"round": penalties.round_to_penalise(page.state, number)}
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
