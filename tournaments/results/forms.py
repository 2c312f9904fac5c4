from collections.abc import Iterable
from typing import Any

from django import forms
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from ledger.forms import CommandForm
from tournaments.results.dates import RoundDate


def day_field(label: Any, help_text: Any = "") -> forms.DateField:
    box = forms.DateInput(attrs={"type": "date"}, format="%Y-%m-%d")
    return forms.DateField(label=label, help_text=help_text, required=False, widget=box)


class RoundDatesForm(CommandForm):
    """A box for each round, named `day1`, `day2` and so on."""

    def __init__(self, *args: Any, dates: Iterable[RoundDate], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for each in dates:
            self.fields[f"day{each.number}"] = day_field(
                _("Round %(number)s") % {"number": each.number},
                _("Left empty: %(day)s") % {"day": date_format(each.default)},
            )
