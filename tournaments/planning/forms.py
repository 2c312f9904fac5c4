from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from clubs.models import LONGEST_TITLE
from frame.forms import PageForm
from gameplay.catalogue.enabled_games import offered_games
from gameplay.catalogue.option_fields import option_fields, style_fields
from gameplay.rules.protocol import Game
from ledger.forms import CommandForm
from tournaments.planning.needs import USUAL_START
from tournaments.setup.forms import TournamentForm, choices_of

_RARE = ("table_size", "minutes_a_hand")


class NeedsForm(PageForm):
    players = forms.IntegerField(label=_("Number of players"))
    volunteers = forms.IntegerField(
        label=_("Number of volunteers"),
        help_text=_("Those who help and don't play, besides you. 0 will do."),
    )
    start = forms.TimeField(
        label=_("Check-in begins at"),
        initial=USUAL_START,
        widget=forms.TimeInput({"type": "time"}, "%H:%M"),
    )
    hours = forms.DecimalField(
        label=_("Hours a day"),
        help_text=_("From the check-in to the prizes, with any meal."),
        max_digits=5,
        decimal_places=2,
    )
    days = forms.IntegerField(label=_("Number of days"), initial=1)
    table_size = forms.IntegerField(
        label=_("Players at a table"), help_text=_("Left empty, as usual."), required=False
    )
    minutes_a_hand = forms.IntegerField(
        label=_("Minutes that a hand takes"), help_text=_("Left empty, as usual."), required=False
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        games = choices_of({game.id: game.name for game in offered_games()})
        self.fields["game"] = forms.ChoiceField(label=_("Game"), choices=games)
        self.order_fields(["game"])

    def usual_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name not in _RARE]

    def rare_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in _RARE]


class TitleForm(CommandForm):
    title = forms.CharField(label=_("Tournament name"), max_length=LONGEST_TITLE)


class PlannedForm(TitleForm):
    first_day = forms.DateField(
        label=_("Date, if it is known"),
        required=False,
        widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"),
    )
    public = TournamentForm.base_fields["public"]

    def __init__(self, *args: Any, game: Game, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields.update(options := option_fields(game))
        self._folded = [name for name in options if name not in style_fields(game)]

    def usual_fields(self) -> list[forms.BoundField]:
        return [field for field in self.visible_fields() if field.name not in self._folded]

    def rare_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self._folded]
