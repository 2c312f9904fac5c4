from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from clubs.access.permissions import May, actor_of
from clubs.pages import club_context
from clubs.queries import club_for
from frame.forms import PageForm
from ledger.long_requests import long_running
from tournaments.club_year.figures import SEXES
from tournaments.club_year.queries import year_of
from tournaments.club_year.workbook import HOW_IT_COUNTS, download_year, headline
from tournaments.domain.age_bands import AGE_BANDS
from tournaments.results.dates import FIRST_YEAR, LAST_YEAR


class YearForm(PageForm):
    year = forms.IntegerField(
        label=_("Year"), min_value=FIRST_YEAR, max_value=LAST_YEAR, required=False
    )


@long_running
@never_cache
@require_safe
def club_year(request: HttpRequest, club_id: UUID, as_workbook: bool = False) -> HttpResponse:
    actor, form = actor_of(request.user), YearForm(request.GET)
    club = club_for(actor, club_id, May.SEE_DETAILS)
    context = club_context(actor, club, "year") | {"form": form}
    if form.is_valid():
        year = year_of(club_id, form.cleaned_data["year"])
        if as_workbook:
            return download_year(club, year)
        context |= {
            "form": YearForm(initial={"year": year.year}),
            "year": year,
            "headline": headline(year),
            "sexes": SEXES.values(),
            "age_bands": AGE_BANDS.values(),
            "how_it_counts": HOW_IT_COUNTS,
        }
    return render(request, "club_year/year.html", context, status=form.status)
