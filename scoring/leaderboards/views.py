"""The pages that list, set up and remove leaderboards. A route gives them its `LeaderboardPages`.

`ids` holds the one id in the address, such as `season_id`.
"""

from collections.abc import Callable
from typing import Any, NamedTuple
from uuid import UUID

from django.contrib import messages
from django.forms import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from clubs.access.permissions import May, actor_of
from clubs.pages import club_context, posted, run_button_once
from clubs.queries import club_for
from frame.paging import page_of
from frame.phrases import phrase
from ledger.forms import CommandForm
from ledger.versions import Premise
from scoring.leaderboards.commands import Leaderboards
from scoring.leaderboards.models import Leaderboard


class LeaderboardPages(NamedTuple):
    boards: Leaderboards[Any]
    form: Callable[..., CommandForm]
    # The club's tab, which is also the folder of the templates.
    tab: str
    list_url: str
    removed: Any

    def show(
        self, request: HttpRequest, club: UUID, page: str, status: int = 200, **more: Any
    ) -> HttpResponse:
        actor = actor_of(request.user)
        context = {**club_context(actor, club_for(actor, club), self.tab), **more}
        return render(request, f"{self.tab}/{page}.html", context, status=status)


@require_safe
def index(request: HttpRequest, pages: LeaderboardPages, club_id: UUID) -> HttpResponse:
    boards = page_of(pages.boards.of(club_id), request.GET.get("page"))
    return pages.show(request, club_id, "list", boards=boards)


def new(request: HttpRequest, pages: LeaderboardPages, club_id: UUID) -> HttpResponse:
    actor, boards = actor_of(request.user), pages.boards
    club_for(actor, club_id, May.ORGANIZE)
    form = pages.form(posted(request), club=club_id)
    if made := form.run(actor, lambda ctx, data: boards.create(ctx, club_id, **_settings(form))):
        return redirect(boards.kind, made["id"])
    return pages.show(request, club_id, "form", form.status, form=form)


def change(request: HttpRequest, pages: LeaderboardPages, **ids: UUID) -> HttpResponse:
    actor, boards, (id_,) = actor_of(request.user), pages.boards, ids.values()
    found = boards.get(actor, id_, May.ORGANIZE)
    form = pages.form(
        posted(request),
        club=found.club,
        initial=model_to_dict(found),
        stored=lambda: model_to_dict(boards.get(actor, id_)),
    )
    if form.run(actor, lambda ctx, data: boards.amend(ctx, id_, **_settings(form))):
        messages.success(request, _("Saved."))
        return redirect(boards.kind, id_)
    return pages.show(
        request, found.club, "form", form.status, form=form, board=found, premises=_premises(found)
    )


@require_POST
def remove(request: HttpRequest, pages: LeaderboardPages, **ids: UUID) -> HttpResponse:
    actor, (id_,) = actor_of(request.user), ids.values()
    club = pages.boards.get(actor, id_, May.ORGANIZE).club
    run_button_once(
        request,
        id_,
        lambda: pages.boards.remove(actor, id_),
        pages.removed,
        lambda: _premises(pages.boards.get(actor, id_)),
    )
    return redirect(pages.list_url, club)


def _premises(board: Leaderboard) -> list[Premise]:
    return [
        Premise(phrase("Name"), board.name),
        Premise(phrase("What it counts"), "", model_to_dict(board)),
    ]


def _settings(form: CommandForm) -> dict[str, Any]:
    return {field.name: form.cleaned_data[field.name] for field in form.visible_fields()}
