"""The tournament's penalties and rulings, for referees."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from clubs.access.permissions import May
from frame.phrases import Phrase, phrase
from gameplay.scoresheet.forms import ReasonForm
from ledger.models import Note
from tournaments import queries
from tournaments.domain import events
from tournaments.domain.penalties import PENALTY_KINDS
from tournaments.entries.penalties import lift_penalty
from tournaments.models import Ruling
from tournaments.pages import TournamentPage

_RULINGS: dict[str, Phrase] = {
    events.CutMade.type: phrase("The organizer chose who made the cut"),
    events.CutUpheld.type: phrase("The cut was upheld after a correction"),
    events.LinkReplaced.type: phrase("A player was given a new link"),
    events.PenaltyLifted.type: phrase("A penalty was lifted"),
    events.TournamentReopened.type: phrase("The tournament was reopened"),
}


@require_safe
def fouls(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    page = TournamentPage(request, tournament_id, May.REFEREE)
    given = list(queries.penalties_of(page.id))
    rulings = list(Ruling.objects.filter(stream=page.id).order_by("seq"))
    notes = Note.objects.in_bulk([*(each.reason for each in given), *(r.reason for r in rulings)])
    told = {
        seq: phrase("%(name)s was given a new link", name=page.state.named([fact.entry]))
        for seq, fact, *rest in queries.events_of(page.id, events.LinkReplaced)
        if isinstance(fact, events.LinkReplaced) and fact.entry in page.state.entrants
    }
    return page.show(
        "entries/fouls.html",
        "desk",
        penalties=[
            (
                each,
                page.state.entrants[each.entry],
                PENALTY_KINDS[each.kind],
                notes.get(each.reason),
            )
            for each in given
        ],
        rulings=[
            (r.time, told.get(r.seq) or _RULINGS[r.type], notes.get(r.reason)) for r in rulings
        ],
    )


def lift(request: HttpRequest, tournament_id: UUID, penalty: int) -> HttpResponse:
    page = TournamentPage(request, tournament_id, May.REFEREE, May.REFEREE)
    if page.submit("only", ReasonForm, lift_penalty, penalty):
        messages.success(request, _("A penalty was lifted"))
        return page.to("fouls")
    return page.show("tournaments/action.html", "desk", title=_("Lift the penalty"))
