from django import forms
from django.utils.translation import gettext_lazy as _

from ledger.forms import CommandForm
from tournaments.domain.regulations import MOST_ENTRIES
from tournaments.screen.screen import CHOICES


class ChoiceForm(CommandForm):
    """Behind each of the remote's lone buttons."""

    slide = forms.ChoiceField(choices=[(each, each) for each in CHOICES])
    announcement = forms.UUIDField(required=False)
    revealed = forms.IntegerField(required=False)


class FeatureForm(CommandForm):
    table = forms.IntegerField(
        label=_("Table number"),
        help_text=_("Only face-up cards are shown until a hand is over."),
        min_value=1,
        max_value=MOST_ENTRIES,
        widget=forms.NumberInput(attrs={"inputmode": "numeric"}),
    )
