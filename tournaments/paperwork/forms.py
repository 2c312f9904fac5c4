from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from frame.forms import PageForm
from tournaments.paperwork.models import TEXTS
from tournaments.paperwork.prizes import ELIGIBLE, LONGEST_PRIZE, MOST_PRIZES, Prize
from tournaments.results.forms import day_field
from tournaments.setup.forms import choices_of


def _lines(name: str, label: Any, hint: Any, rows: int) -> forms.CharField:
    box = forms.Textarea(attrs={"rows": rows})
    return forms.CharField(
        label=label, help_text=hint, max_length=TEXTS[name], required=False, widget=box
    )


class ParticularsForm(PageForm):
    organizers = _lines(
        "organizers",
        _("Organizers"),
        _("One a line, such as “Host: the county's sports bureau”. They sign the certificates."),
        3,
    )
    first_day = day_field(
        _("First day"), _("The rounds take this date, in seasons and ratings too.")
    )
    last_day = day_field(_("Last day"))
    place = forms.CharField(label=_("Venue"), max_length=TEXTS["place"], required=False)
    referees = _lines(
        "referees", _("Referees"), _("One duty a line, such as “Chief referee: a name”."), 4
    )
    schedule = _lines(
        "schedule", _("Timetable"), _("One item a line, such as “9:00–9:50 Round 1”."), 6
    )
    notices = _lines(
        "notices", _("Notices"), _("Anything else for the programme, one paragraph a line."), 4
    )


class PrizeForm(PageForm):
    name = forms.CharField(label=_("Prize"), max_length=LONGEST_PRIZE, required=False)
    eligible = forms.ChoiceField(
        label=_("Open to"), choices=lambda: choices_of(ELIGIBLE), initial="all"
    )
    count = forms.IntegerField(label=_("How many"), required=False)
    share = forms.IntegerField(label=_("Or a share, in percent"), required=False)
    min_age = forms.IntegerField(label=_("From age"), required=False)
    max_age = forms.IntegerField(label=_("Up to age"), required=False)
    remove = forms.BooleanField(label=_("Remove this prize"), required=False)

    def prize(self) -> Prize | None:
        """None for a row that is ticked for removal, or has nothing in it."""
        given = {"name": "", **self.cleaned_data}
        if given.pop("remove", False) or Prize(**given) == Prize(""):
            return None
        return Prize(**given)


PrizeForms = forms.formset_factory(
    PrizeForm, extra=3, max_num=MOST_PRIZES, absolute_max=MOST_PRIZES, validate_max=True
)
