from collections.abc import Sequence
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from clubs.models import LONGEST_NAME
from frame.forms import PageForm
from gameplay.hand_search.selection import GREATEST_VALUE
from gameplay.hand_search.terms import ANY_FOUL
from gameplay.rules.protocol import Game

_CALENDAR = forms.DateInput({"type": "date"}, "%Y-%m-%d")


def _name_box(label: Any) -> forms.CharField:
    box = forms.TextInput({"placeholder": _("A name, or its pinyin"), "autocomplete": "off"})
    return forms.CharField(label=label, required=False, max_length=LONGEST_NAME, widget=box)


class FilterForm(PageForm):
    """A player is typed as a name. Once that is known to be one person, it goes on as their id."""

    player = forms.UUIDField(required=False, widget=forms.HiddenInput)
    winner = forms.UUIDField(required=False, widget=forms.HiddenInput)
    player_name = _name_box(_("Player"))
    winner_name = _name_box(_("Winner"))
    pattern = forms.ChoiceField(label=_("Scoring pattern"), required=False)
    game = forms.ChoiceField(label=_("Game"), required=False)
    foul = forms.ChoiceField(label=_("Foul"), required=False)
    min_value = forms.IntegerField(
        label=_("Value, at least"),
        help_text=_("For a hand with no value of its own, the most that one player gained."),
        required=False,
        min_value=0,
        max_value=GREATEST_VALUE,
    )
    first_day = forms.DateField(label=_("First day"), required=False, widget=_CALENDAR)
    last_day = forms.DateField(label=_("Last day"), required=False, widget=_CALENDAR)
    confirmed = forms.BooleanField(label=_("Confirmed results only"), required=False)

    def __init__(self, query: QueryDict, games: Sequence[Game]) -> None:
        super().__init__(query)
        patterns = {code: name for game in games for code, name in game.patterns.items()}
        fouls = {code: rule.name for game in games for code, rule in game.fouls.items()}
        choices = {
            "game": {game.id: game.name.say(gettext) for game in games},
            "pattern": {code: name.say(gettext) for code, name in patterns.items()},
            "foul": {ANY_FOUL: gettext("Any foul")}
            | {code: name.say(gettext) for code, name in fouls.items()},
        }
        for name, named in choices.items():
            self.fields[name].choices = {"": gettext("No filter")} | named  # type: ignore[attr-defined]
        self.has_games, self.has_patterns = len(games) > 1, bool(patterns)
