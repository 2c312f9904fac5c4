from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from clubs.access.permissions import May
from ledger.forms import CommandForm
from tournaments.pages import TournamentPage
from tournaments.team_officials.commands import remove_official
from tournaments.team_officials.queries import officials_of


class RemovalForm(CommandForm):
    person = forms.UUIDField()


@never_cache
def team_officials(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    page = TournamentPage(request, tournament_id, May.SEE_DETAILS)
    if page.submit("remove", RemovalForm, remove_official):
        messages.success(request, _("Saved."))
        return page.to("team_officials")
    officials = officials_of(page.tournament)
    return page.show("team_officials/list.html", "entries", officials=officials)
