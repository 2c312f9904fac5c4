"""The referee's desk, for a tournament's tables."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from clubs.access.permissions import May
from gameplay.desk.queue_views import desk_page
from gameplay.matches import premises
from gameplay.models import Match
from ledger.feed.streams import live_page
from ledger.forms import CommandForm
from tournaments.pages import TournamentPage
from tournaments.result_entry.scopes import of_desk, queue_at
from tournaments.rounds import commands


@live_page(of_desk)
def desk(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    page = TournamentPage(request, tournament_id, May.REFEREE, May.REFEREE)
    if confirm_pressed(page):
        return page.to("desk")
    return desk_page(
        request,
        page.tournament.club,
        queue_at(page.actor, page.id),
        Match.objects.filter(tournament=page.id),
        lambda context: page.show("result_entry/desk.html", "desk", **context),
    )


def confirm_pressed(page: TournamentPage) -> bool:
    named = page.request.POST.getlist("only")
    shown = commands.matches_named(page.id, named)

    if answer := page.run(
        page.form("confirm", CommandForm, rests_on=lambda state: premises.of_tables(shown.all())),
        lambda ctx, data: commands.confirm_complete_tables(ctx, page.id, named),
    ):
        confirmed = _("Matches confirmed: %(count)s.") % {"count": len(answer["matches"])}
        messages.success(page.request, confirmed)
    return bool(answer)
