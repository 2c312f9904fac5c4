"""The site's games: the public list, the hand calculator, and the administrator's choice."""

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from clubs.access import permissions
from clubs.pages import posted
from gameplay.catalogue import enabled_games
from gameplay.catalogue.forms import ClaimForm, OfferedForm
from ledger.feed.responses import cached_view
from ledger.feed.scopes import of_site
from ledger.forms import SITE


@login_not_required
@require_safe
@cached_view(of_site)
def games(request: HttpRequest) -> HttpResponse:
    return render(request, "catalogue/games.html", {"games": enabled_games.offered_games()})


@login_not_required
@require_safe
@cached_view(of_site)
def calculator(request: HttpRequest, game_id: str) -> HttpResponse:
    """It changes nothing, so the hand is in the address and can be passed on as a link."""
    game = enabled_games.offered_or_404(game_id)
    if game.calculator is None:
        raise Http404
    asked = any(key.name in request.GET for key in game.calculator.boxes)
    form = ClaimForm(request.GET if asked else None, game=game, calculator=game.calculator)
    context = {
        "game": game,
        "games": [each for each in enabled_games.offered_games() if each.calculator],
        "form": form,
        "names": (),
        "answer": form.answer(),
    }
    return render(request, "catalogue/calculator.html", context, status=form.status)


def choose_games(request: HttpRequest) -> HttpResponse:
    actor = permissions.actor_of(request.user)
    permissions.require_administrator(actor)
    form = OfferedForm(
        posted(request),
        stored=lambda: {"games": [game.id for game in enabled_games.offered_games()]},
    )
    if form.run_once(actor, SITE, lambda data: enabled_games.choose_games(actor, data["games"])):
        messages.success(request, _("The site now offers these games."))
        return redirect("games")
    context = {"form": form, "title": _("Choose the games")}
    return render(request, "frame/form_page.html", context, status=form.status)
