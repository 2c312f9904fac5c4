"""今晚: the page of a club night, and its buttons."""

from collections.abc import Callable, Collection
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from clubs.access.permissions import May, actor_of
from clubs.pages import club_context, posted, run_button
from clubs.queries import club_for
from frame.paging import page_of
from gameplay.catalogue.enabled_games import offered_games, offered_or_404
from gameplay.club_tables.forms import ids_among
from gameplay.club_tables.suggestions import usual_scoring
from gameplay.matches.regulations import DEPTHS
from gameplay.rules.registry import GAMES, usual_seats
from ledger.feed.responses import is_refresh
from ledger.feed.streams import live_page
from ledger.store import Answer, CommandContext
from ledger.versions import Premise
from tournaments.nights import commands, ending, premises, queries
from tournaments.nights.forms import NightScoringForm, RollForm, styles_of
from tournaments.nights.models import Night
from tournaments.nights.picture import pictures_of
from tournaments.nights.roll import roll_of
from tournaments.nights.scopes import of_night, of_nights

NIGHTS_A_PAGE = 12


@live_page(of_nights)
def tonight(request: HttpRequest, club_id: UUID) -> HttpResponse:
    """The night that is under way; or else the names to tick for a new one, and those before."""
    actor, form = actor_of(request.user), RollForm(posted(request))
    club = club_for(actor, club_id, May.REFEREE if form.is_bound else May.SEE_CLUB)
    if begun := form.run(actor, lambda ctx, data: commands.begin_night(ctx, club_id, form.call())):
        return redirect("night", begun["id"])
    under_way = queries.open_night(club_id)
    # A page that is open already is told of it, and keeps what was ticked.
    if under_way and not (form.is_bound or "page" in request.GET or is_refresh(request)):
        return redirect("night", under_way.id)
    context = {
        **club_context(actor, club, "tonight"),
        **_roll_context(request, form, club_id),
        "under_way": under_way,
        "nights": page_of(queries.nights_of(club_id), request.GET.get("page"), NIGHTS_A_PAGE),
    }
    return render(request, "nights/tonight.html", context, status=form.status)


@live_page(of_night)
def night(request: HttpRequest, night_id: UUID) -> HttpResponse:
    actor, form = actor_of(request.user), RollForm(posted(request))
    found = queries.night_for(actor, night_id, May.REFEREE if form.is_bound else May.SEE_CLUB)
    if form.run(actor, lambda ctx, data: commands.call_roll(ctx, night_id, form.call())):
        return redirect("night", night_id)
    evening = queries.evening_of(found)
    here, came = ([each.id for each in people] for people in (evening.here, evening.people))
    context = {
        **club_context(actor, club_for(actor, found.club), "tonight"),
        **_roll_context(request, form, found.club, here, came),
        "evening": evening,
        "night": found,
        "styles": [each.describe(found.options[each.key]) for each in styles_of(evening.game)],
        "depth": DEPTHS[found.depth or "moves"],
        "playing": [(table, premises.of_table(table)) for table in evening.playing],
        "draw_premises": premises.of_draw(evening),
        "table_premises": premises.of_tables(evening),
    }
    return render(request, "nights/night.html", context, status=form.status)


@require_safe
def picture(request: HttpRequest, night_id: UUID) -> HttpResponse:
    actor = actor_of(request.user)
    found = queries.night_for(actor, night_id)
    club = club_for(actor, found.club)
    pictures = pictures_of(club, queries.evening_of(found))
    context = {"club": club, "night": found, "pictures": pictures}
    return render(request, "nights/picture.html", context)


def scoring(request: HttpRequest, night_id: UUID) -> HttpResponse:
    """With `game` in the address, it is for changing to that game."""
    actor = actor_of(request.user)
    found = queries.night_for(actor, night_id, May.REFEREE)
    game = offered_or_404(request.GET["game"]) if "game" in request.GET else GAMES[found.game]

    def stored() -> dict[str, Any]:
        now = queries.night_for(actor, night_id)
        if now.game == game.id:
            return NightScoringForm.stored_in(now)
        usual = NightScoringForm.initial_of(usual_scoring(now.club, game))
        return usual | {"table_size": usual_seats(game), "rated": now.rated}

    def save(ctx: CommandContext, data: dict[str, Any]) -> Answer:
        settings = *form.scoring(), data["table_size"], data["rated"]
        return commands.set_scoring(ctx, night_id, game.id, *settings)

    form = NightScoringForm(posted(request), game=game, stored=stored)
    if form.run(actor, save):
        messages.success(request, _("Saved."))
        return redirect("night", night_id)
    context = {
        **club_context(actor, club_for(actor, found.club), "tonight"),
        "night": found,
        "game": game,
        "games": [] if queries.evening_of(found).tables else offered_games(),
        "form": form,
    }
    return render(request, "nights/scoring.html", context, status=form.status)


@require_POST
def draw(request: HttpRequest, night_id: UUID) -> HttpResponse:
    return _press(request, night_id, commands.draw_tables, premises.of_draw)


@require_POST
def take_draw_back(request: HttpRequest, night_id: UUID) -> HttpResponse:
    done = _("The draw is taken back.")
    return _press(request, night_id, ending.take_draw_back, premises.of_tables, done)


@require_POST
def end(request: HttpRequest, night_id: UUID) -> HttpResponse:
    back = _press(request, night_id, ending.end_night, premises.of_tables)
    ended = Night.objects.filter(id=night_id, ended=True).first()
    has_ranking = ended and queries.evening_of(ended).ranking
    return redirect("night_picture", night_id) if has_ranking else back


@require_POST
def reopen(request: HttpRequest, night_id: UUID) -> HttpResponse:
    return _press(request, night_id, ending.reopen_night, premises.of_tables)


@require_POST
def end_table(request: HttpRequest, night_id: UUID, match_id: UUID) -> HttpResponse:
    night = queries.night_for(actor_of(request.user), night_id, May.REFEREE)

    def rests_on(evening: queries.Evening) -> list[Premise]:
        own = [table for table in evening.tables if table.match.stream == match_id]
        return [premise for table in own for premise in premises.of_table(table)]

    if not rests_on(queries.evening_of(night)):
        messages.success(request, _("The table is removed."))
        return redirect("night", night_id)
    return _press(request, night_id, lambda ctx, night: ending.end_table(ctx, match_id), rests_on)


def _press(
    request: HttpRequest,
    night_id: UUID,
    command: Callable[[CommandContext, UUID], Answer],
    rests_on: Callable[[queries.Evening], list[Premise]],
    done: str = "",
) -> HttpResponse:
    club = queries.night_for(actor_of(request.user), night_id, May.REFEREE).club
    run_button(
        request,
        lambda ctx: command(ctx, night_id),
        done,
        lambda: rests_on(queries.read_evening(night_id)),
    )
    if Night.objects.filter(id=night_id).exists():
        return redirect("night", night_id)
    return redirect("tonight", club)


def _roll_context(
    request: HttpRequest,
    form: RollForm,
    club: UUID,
    here: Collection[UUID] = (),
    came: Collection[UUID] = (),
) -> dict[str, Any]:
    """A form that was refused comes back with its own ticks."""
    ticked, was = (
        ids_among(request.POST.getlist(name)) if form.is_bound else here for name in ("here", "was")
    )
    return {"form": form, "roll": roll_of(club, {*came, *ticked}), "ticked": ticked, "was": was}
