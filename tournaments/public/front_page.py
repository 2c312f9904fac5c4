"""The front page: what is on today, then what is to come, then what is over."""

from datetime import date

from django.contrib.auth.decorators import login_not_required
from django.db.models import Case, Exists, OuterRef, Q, QuerySet, Subquery, When
from django.db.models.functions import Coalesce, TruncDate
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from clubs.access.permissions import actor_of
from clubs.models import ClosedClub, Club
from clubs.queries import roles_of
from frame.paging import page_of
from gameplay.catalogue.enabled_games import offered_games
from gameplay.models import Match
from ledger.feed.responses import cached_view
from ledger.feed.scopes import Scope
from tournaments import queries
from tournaments.models import Round, Tournament
from tournaments.paperwork.models import Particulars
from tournaments.results.queries import with_days
from tournaments.topics import FRONT_PAGE

TOURNAMENTS_A_PAGE = 24
LONGEST_QUERY = 50


def _of_today(request: HttpRequest) -> Scope:
    """Only a stranger's page is kept, and so nobody's roles count."""
    return Scope((FRONT_PAGE,), moment=timezone.localdate().toordinal())


@login_not_required
@require_safe
@cached_view(_of_today)
def home(request: HttpRequest) -> HttpResponse:
    clubs, today = roles_of(actor_of(request.user)), timezone.localdate()
    closed = ClosedClub.objects.values_list("stream", flat=True)
    readable = queries.tournaments().filter(Q(public=True) | Q(club__in=[p.club.id for p in clubs]))
    shown = _in_order(readable.exclude(club__in=closed), today)
    query = request.GET.get("q", "")[:LONGEST_QUERY].replace("\0", "").strip()
    listed = _search(shown, query) if query else shown.exclude(_is_on(today))
    page = page_of(listed, request.GET.get("page"), TOURNAMENTS_A_PAGE)
    # These are not paged, so that none of them can drop off.
    on_today = shown.filter(_is_on(today)) if page.number == 1 and not query else ()
    context = {
        "clubs": clubs,
        "closed": closed,
        "query": query,
        "page": page,
        "today": with_days(on_today),
        "others": with_days(page),
        "invented": Club.objects.filter(invented=True).values_list("id", flat=True),
        "emblem_game": offered_games()[0],
    }
    return render(request, "public/home.html", context)


def _in_order(tournaments: QuerySet[Tournament], today: date) -> QuerySet[Tournament]:
    """Those to come with the soonest first, and then the rest with the latest first."""
    matches = Match.objects.filter(tournament=OuterRef("stream")).order_by("-played_at")
    dated = tournaments.alias(
        has_begun=Exists(Round.objects.filter(stream=OuterRef("stream"), published=True)),
        latest_day=Coalesce(
            "last_day",
            "first_day",
            Subquery(matches.values(day=TruncDate("played_at"))[:1]),
            TruncDate("created"),
        ),
    )
    coming = Case(When(first_day__gte=today, fingerprint="", then="first_day"))
    return dated.order_by(coming.asc(nulls_last=True), "-latest_day", "-created")


def _is_on(today: date) -> Q:
    is_running = Q(has_begun=True, fingerprint="")
    has_days = Q(first_day__isnull=False, first_day__lte=today) | Q(
        first_day__isnull=True, has_begun=True
    )
    return is_running | (has_days & Q(latest_day__gte=today))


def _search(tournaments: QuerySet[Tournament], query: str) -> QuerySet[Tournament]:
    """Each word must be in the name, the venue or the hosts."""
    for word in query.split():
        found = Particulars.objects.filter(Q(place__icontains=word) | Q(organizers__icontains=word))
        tournaments = tournaments.filter(
            Q(title__text__icontains=word) | Q(stream__in=found.values("tournament"))
        )
    return tournaments
