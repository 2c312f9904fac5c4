"""The rating lists, the ladder, and a player's page."""

from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from clubs.access.permissions import May, actor_of
from clubs.models import Club
from clubs.pages import club_context, posted
from clubs.queries import club_for
from clubs.rosters.downloads import download
from frame.paging import page_of
from gameplay.catalogue.enabled_games import offered_games
from ledger.feed.responses import cached_view
from ledger.feed.streams import live_page
from ledger.long_requests import long_running
from scoring.ratings import commands, queries
from scoring.ratings.chart import chart_of
from scoring.ratings.exports import rating_table
from scoring.ratings.forms import LadderForm
from scoring.ratings.method import ESTABLISHED, START
from scoring.ratings.player_stats import stats_for
from scoring.ratings.scopes import of_player, of_ratings

RIVALS_A_PAGE = 10


@require_safe
@live_page(of_ratings)
def ratings(request: HttpRequest, club_id: UUID, game_id: str = "") -> HttpResponse:
    actor = actor_of(request.user)
    club = club_for(actor, club_id)
    online = bool(queries.asks_for_online(request.GET))
    games = queries.rated_games(club_id, online)
    game = queries.known_game(game_id) if game_id else (games or offered_games())[0]
    context = {
        **club_context(actor, club, "ratings"),
        "behind": queries.is_behind(club_id),
        "games": games,
        "game": game,
        "online": online,
        "has_both": online or bool(queries.rated_games(club_id, online=True)),
        "rows": page_of(queries.rating_list(club_id, game.id, online), request.GET.get("page")),
        "ladder": queries.ladder_of(club_id),
        "start": START,
        "established": ESTABLISHED,
    }
    return render(request, "ratings/list.html", context)


@long_running
@require_safe
def ratings_file(request: HttpRequest, club_id: UUID, game_id: str, kind: str) -> HttpResponse:
    club = club_for(actor_of(request.user), club_id)
    game, online = queries.known_game(game_id), bool(queries.asks_for_online(request.GET))
    return download(club.name, rating_table(club_id, game, online), kind)


def ladder(request: HttpRequest, club_id: UUID) -> HttpResponse:
    actor = actor_of(request.user)
    club = club_for(actor, club_id, May.ORGANIZE)
    form = LadderForm(
        posted(request), stored=lambda: LadderForm.initial_of(queries.ladder_of(club_id))
    )
    if form.run(actor, lambda ctx, data: commands.set_ladder(ctx, club_id, data["grades"])):
        messages.success(request, _("Saved."))
        return redirect("ratings", club_id)
    context = {**club_context(actor, club, "ratings"), "form": form}
    return render(request, "ratings/ladder.html", context, status=form.status)


@login_not_required
@require_safe
@cached_view(of_player)
@live_page(of_player)
def player(request: HttpRequest, club_id: UUID, person_id: UUID) -> HttpResponse:
    stats = stats_for(actor_of(request.user), club_id, person_id, request.GET)
    page, lines = stats.matches(request.GET.get("page"))
    game, figures = stats.game, stats.figures
    context = {
        "club": Club.objects.get(id=club_id),
        "behind": queries.is_behind(club_id),
        "stats": stats,
        "online": stats.online,
        "grade": stats.grade,
        "chart": chart_of(stats.history) if stats.history else None,
        "rates": [
            (_("Win rate"), figures.wins),
            (_("Self-drawn wins"), figures.self_drawn),
            (_("Wins given away"), figures.given_away),
        ],
        "fouls": [(game.fouls[code].name, count) for code, count in figures.fouls.most_common()],
        "foul_count": figures.fouls.total(),
        "patterns": [(code, game.patterns[code], n) for code, n in figures.patterns.most_common()],
        "best_hands": [
            (best, [game.patterns[code] for code in best.hand.patterns])
            for best in stats.best_hands
        ],
        "rivals": page_of(stats.rivals, request.GET.get("rivals"), RIVALS_A_PAGE),
        "page": page,
        "lines": lines,
    }
    return render(request, "ratings/player.html", context)
