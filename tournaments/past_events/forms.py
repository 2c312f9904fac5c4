from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from clubs.models import LONGEST_TITLE
from frame.forms import PageForm
from gameplay.catalogue.enabled_games import offered_games
from gameplay.rules.registry import GAMES
from tournaments.setup.forms import choices_of


class EventForm(PageForm):
    title = forms.CharField(label=_("Tournament name"), max_length=LONGEST_TITLE)
    day = forms.DateField(label=_("Date"), widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"))
    game = forms.ChoiceField(label=_("Game"))
    text = forms.CharField(
        label=_("Final standings"),
        help_text=_(
            "A line for each player: rank, name, and any unit and points. Those who tie have the "
            "same rank. Cells copied from a spreadsheet will do."
        ),
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 10}),
    )
    file = forms.FileField(
        label=_("Or take them from a file"),
        help_text=_("Excel, WPS, Word, ODS, CSV or text."),
        required=False,
        allow_empty_file=True,
    )
    # What was stored when a correction was begun, which its preview is then held to.
    expected = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        own = [GAMES[game]] if (game := self.initial.get("game")) in GAMES else []
        games = {each.id: each.name for each in (*offered_games(), *own)}
        self.fields["game"] = forms.ChoiceField(label=_("Game"), choices=choices_of(games))
