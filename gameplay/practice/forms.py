from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from frame.forms import PageForm
from gameplay.bots.levels import LEVELS
from gameplay.catalogue.option_fields import (
    field_for,
    options_as_initial,
    options_chosen,
    style_fields,
)
from gameplay.play.seen_hand import options_in_play
from gameplay.practice.table import Setup
from gameplay.rules.registry import rules_for
from ledger.forms import CommandForm


class SetupForm(PageForm):
    level = forms.ChoiceField(
        label=_("The bots' level"),
        choices=lambda: [(level, name.say(gettext)) for level, name in LEVELS.items()],
    )

    def __init__(self, data: QueryDict | None, setup: Setup) -> None:
        initial = {"level": setup.level, "seats": setup.seats} | options_as_initial(setup.options)
        super().__init__(data, initial=initial)
        self.game = game = setup.rules.game
        self.fields["seats"] = forms.TypedChoiceField(
            label=_("Players, with you"), choices=[(n, n) for n in game.seats], coerce=int
        )
        self.fields |= {f"option_{each.key}": field_for(each) for each in options_in_play(game)}
        self._main = ("level", "seats", *style_fields(game))

    def main_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name in self._main]

    def rule_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name not in self._main]

    def setup(self) -> Setup:
        data: dict[str, Any] = {**self.initial, **self.cleaned_data}
        rules = rules_for(self.game.id, options_chosen(self.game, data), data["seats"])
        return Setup(self.game.id, rules.options, rules.seats, data["level"])


class SwitchForm(CommandForm):
    on = forms.BooleanField(
        label=_("Visitors may practise against bots"),
        help_text=_(
            "It needs no account, and is in no record or rating. "
            "Switched off, its buttons go and its tables stop."
        ),
        required=False,
    )
