from datetime import date
from typing import Any
from uuid import UUID

from django import forms
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from clubs.models import LONGEST_TITLE
from gameplay.catalogue.enabled_games import offered_games
from gameplay.rules.registry import GAMES
from ledger.forms import CommandForm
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

    def __init__(self, *args: Any, club: UUID, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        today = timezone.localdate()
        self.initial = self.initial or {"first_day": today, "last_day": date(today.year, 12, 31)}
        shown = {self.initial.get("game"), *(game.id for game in offered_games())}
        choices = [(key, game.name.say(gettext)) for key, game in GAMES.items() if key in shown]
        self.fields["game"] = forms.ChoiceField(label=_("Game"), choices=choices)
