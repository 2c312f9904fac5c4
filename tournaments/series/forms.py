from typing import Any
from uuid import UUID

from django import forms
from django.utils.translation import gettext_lazy as _

from clubs.models import LONGEST_TITLE
from ledger.forms import CommandForm
from tournaments.series.legs import legs_of
from tournaments.series.standings import ADDS_UP
from tournaments.setup.forms import ScaleField, choices_of


class SeriesForm(CommandForm):
    name = forms.CharField(label=_("Name of the series"), max_length=LONGEST_TITLE)
    adds_up = forms.ChoiceField(label=_("What is added up"), choices=lambda: choices_of(ADDS_UP))
    place_points = ScaleField(
        label=_("Points by place"),
        help_text=_(
            "Such as 25/18/15/12/10. Left empty, the last gets 1, and each place above one more."
        ),
        required=False,
        max_length=2000,
    )
    best = forms.IntegerField(
        label=_("Best results that count"),
        help_text=_("Leave it empty to count them all."),
        required=False,
        min_value=1,
    )

    def __init__(self, *args: Any, club: UUID, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["tournaments"] = forms.MultipleChoiceField(
            label=_("Tournaments"),
            choices=[(each.id, each.label) for each in reversed(legs_of(club))],
            widget=forms.CheckboxSelectMultiple,
            required=False,
        )
        self.order_fields(["name", "tournaments"])
