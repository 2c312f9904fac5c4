"""The hand calculator's form: a game's own boxes and switches, and its rule options."""

from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from frame.forms import PageForm
from frame.refusals import Refused
from gameplay.catalogue.card_drawing import with_card_names
from gameplay.catalogue.card_fields import box_for, groups_in
from gameplay.catalogue.option_fields import field_for, option_fields, options_chosen
from gameplay.rules.options import complete_options
from gameplay.rules.protocol import Answer, Calculator, Game
from gameplay.rules.registry import GAMES
from ledger.forms import CommandForm


class ClaimForm(PageForm):
    def __init__(self, data: QueryDict | None, game: Game, calculator: Calculator) -> None:
        super().__init__(data)
        self.game = game
        self.calculator = calculator
        self.fields.update({key.name: box_for(key) for key in calculator.boxes})
        self.fields.update({switch.key: field_for(switch) for switch in calculator.switches})
        self.fields.update(option_fields(game))
        if data and not any(name.startswith("option_") for name in data):
            # A link that gives only the cards means the usual rules.
            initial = {name: field.initial for name, field in self.fields.items()}
            self.data = initial | data.dict()

    def claim_fields(self) -> list[forms.BoundField]:
        return [field for field in self if not field.name.startswith("option_")]

    def rule_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith("option_")]

    def has_rule_errors(self) -> bool:
        return any(field.errors for field in self.rule_fields())

    def answer(self) -> Answer | None:
        """The game's answer; or None, with the cause on the form."""
        if not self.is_valid():
            return None
        try:
            options = complete_options(
                self.game.options, options_chosen(self.game, self.cleaned_data)
            )
            return self.game.score(options, self.calculator.from_form(self._filled()))
        except Refused as refusal:
            self.add_error(None, with_card_names(self.game, refusal.cause).say(gettext))
            return None

    def _filled(self) -> dict[str, Any]:
        filled = dict(self.cleaned_data)
        for key in self.calculator.boxes:
            text = filled[key.name]
            is_groups = key.shape == "groups"
            filled[key.name] = (
                groups_in(self.game, key, text) if is_groups else self.game.spell(text)
            )
        return filled


class OfferedForm(CommandForm):
    games = forms.MultipleChoiceField(
        label=_("Games on this site"),
        help_text=_(
            "A game that is not ticked leaves the lists, the rules pages and the calculator, "
            "and can't be started. Its recorded matches can still be read."
        ),
        choices=lambda: [(game.id, game.name.say(gettext)) for game in GAMES.values()],
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )
