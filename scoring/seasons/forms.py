from collections.abc import Iterable
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from clubs.models import LONGEST_TITLE
from gameplay.rules.protocol import Game
from ledger.forms import CommandForm
from scoring.seasons.commands import Plan
from scoring.seasons.leaderboard import RANKED_BY

_CALENDAR = forms.DateInput({"type": "date"}, "%Y-%m-%d")


class SeasonForm(CommandForm):
    name = forms.CharField(label=_("Season's name"), max_length=LONGEST_TITLE)
    game = forms.ChoiceField(label=_("Game"))
    first_day = forms.DateField(label=_("First day"), widget=_CALENDAR)
    last_day = forms.DateField(label=_("Last day"), widget=_CALENDAR)
    least_matches = forms.IntegerField(label=_("Matches needed for a rank"), min_value=1, initial=1)
    ranked_by = forms.ChoiceField(
        label=_("Ranked by"),
        help_text=_("A total rewards coming often. The mean does not, so ask for more matches."),
        choices=lambda: [(key, name.say(gettext)) for key, name in RANKED_BY.items()],
    )
    with_tournaments = forms.BooleanField(
        label=_("Count the matches of the club's tournaments too"), required=False
    )

    def __init__(self, *args: Any, games: Iterable[Game], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        choices = {game.id: game.name.say(gettext) for game in games}
        self.fields["game"] = forms.ChoiceField(label=_("Game"), choices=[*choices.items()])

    def plan(self) -> Plan:
        return Plan(*(self.cleaned_data[name] for name in Plan._fields))
