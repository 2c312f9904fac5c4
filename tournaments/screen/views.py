"""The big screen's page, and its remote."""

from urllib.parse import urlencode
from uuid import UUID

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from clubs.access.permissions import May
from ledger.feed.responses import cached_view
from ledger.feed.streams import live_page
from tournaments.hall.control_views import clock_context
from tournaments.pages import TournamentPage
from tournaments.publicity.forms import AnnouncementForm
from tournaments.publicity.pictures import pictures_of
from tournaments.screen.commands import steer_screen
from tournaments.screen.forms import ChoiceForm, FeatureForm
from tournaments.screen.models import Steering
from tournaments.screen.scopes import of_remote, of_screen
from tournaments.screen.screen import PODIUMS, SLIDES, Screen
from tournaments.screen.slides import PAGES

_ANNOUNCEMENTS_OFFERED = 5


@login_not_required
@require_safe
@cached_view(of_screen)
@live_page(of_screen)
def projector(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    """Each request gives the one page that its address names, and names the next."""
    page = TournamentPage(request, tournament_id)
    screen = Screen(page.snapshot, Steering.of(tournament_id))
    asked = request.GET.get("only", "")
    only = asked if asked in SLIDES and not SLIDES[asked].needs_remote else ""
    slides, choice = screen.in_turn(only), 0 if only else screen.steering.choice
    slide, number = request.GET.get("slide", ""), page.number_in_query("page") or 1
    if slide not in slides or (page.number_in_query("choice") or 0) != choice:
        slide, number = slides[0], 1
    pages = PAGES[slide](screen)
    number = min(number, len(pages))

    def address(slide: str, number: int) -> str:
        named = {"only": only, "choice": choice, "slide": slide, "page": number}
        return "?" + urlencode({name: value for name, value in named.items() if value})

    later = slides[(slides.index(slide) + 1) % len(slides)]
    return page.show(
        f"screen/slides/{slide}.html",
        "",
        body_class="projector",
        slide=slide,
        slide_name=SLIDES[slide].name,
        page_number=number,
        page_count=len(pages),
        here=address(slide, number),
        following=address(slide, number + 1) if number < len(pages) else address(later, 1),
        only=only,
        offered=_plain_slides(screen),
        logo=pictures_of(tournament_id).get("logo"),
        **clock_context(page),
        **pages[number - 1],
    )


@live_page(of_remote)
def remote(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    page = TournamentPage(request, tournament_id, May.ORGANIZE)
    screen = Screen(page.snapshot, Steering.of(tournament_id))
    if (
        page.submit("choose", ChoiceForm, steer_screen)
        or page.submit("feature", FeatureForm, steer_screen, "table")
        or page.submit("announce", AnnouncementForm, steer_screen, "announcement")
    ):
        return page.to("screen_remote")
    chosen, revealed = screen.chosen, screen.steering.revealed
    steps = screen.steps(chosen) if chosen in PODIUMS else []
    return page.show(
        "screen/remote.html",
        "control",
        screen=screen,
        chosen=chosen,
        chosen_slide=SLIDES.get(chosen),
        offered=_plain_slides(screen),
        podiums={name: SLIDES[name].name for name in PODIUMS if screen.offers(name)},
        shown_steps=steps[:revealed],
        next_step=next(iter(steps[revealed:]), None),
        announcements=screen.announcements[:_ANNOUNCEMENTS_OFFERED],
    )


def _plain_slides(screen: Screen) -> dict[str, object]:
    """The names of those that one press puts up."""
    plain = (name for name, each in SLIDES.items() if not each.needs_remote)
    return {
        name: SLIDES[name].name for name in plain if name != "announcement" and screen.offers(name)
    }
