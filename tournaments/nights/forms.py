"""The forms of a club night."""

import re
from typing import Any, cast

from django import forms
from django.utils.translation import gettext_lazy as _

from clubs.models import LONGEST_NAME
from frame.refusals import Refused
from gameplay.club_tables.forms import ScoringForm, ids_among
from gameplay.club_tables.suggestions import Scoring
from gameplay.rules.options import Option
from gameplay.rules.protocol import Game
from ledger.forms import CommandForm
from tournaments.nights.commands import MOST_NAMES, RollCall
from tournaments.nights.models import Night


def styles_of(game: Game) -> list[Option]:
    """The options that a club would name if asked what it plays. They are never folded away."""
    named = [each for each in game.options if each.names_the_game]
    return named or [each for each in game.options[:1] if each.choices and not each.is_list]


class RollForm(CommandForm):
    """The page lists the people by itself: `here` as they are ticked, and `was` as they were."""

    names = forms.CharField(
        label=_("A guest, or somebody not listed"),
        help_text=_("A name, or a member's number. Put commas between several."),
        max_length=MOST_NAMES * (LONGEST_NAME + 1),
        required=False,
        widget=forms.TextInput({"autocomplete": "off"}),
    )
    namesakes = forms.BooleanField(label=_("It is somebody else with that name"), required=False)

    asks_about_namesakes = False

    def call(self) -> RollCall:
        here, was = (ids_among(cast(Any, self.data).getlist(name)) for name in ("here", "was"))
        names = re.split("[,，、;；]", self.cleaned_data["names"])
        return RollCall(
            came=[person for person in here if person not in was],
            left=[person for person in was if person not in here],
            names=[name for name in names if name.strip()],
            namesakes=self.cleaned_data["namesakes"],
        )

    def reworded(self, refusal: Refused) -> Refused:
        self.asks_about_namesakes = refusal.code == "namesakes"
        return super().reworded(refusal)


class NightScoringForm(ScoringForm):
    table_size = forms.TypedChoiceField(
        label=_("Players at a table"),
        help_text=_("A draw makes some tables one larger or smaller, so that fewer have to wait."),
        coerce=int,
    )

    def __init__(self, *args: Any, game: Game, **kwargs: Any) -> None:
        super().__init__(*args, game=game, **kwargs)
        cast(forms.ChoiceField, self.fields["table_size"]).choices = [(n, n) for n in game.seats]
        styles = [f"option_{each.key}" for each in styles_of(game)]
        usual = [*styles, "depth", "hands", "table_size", "rated"]
        self.order_fields(usual)
        self.rare = self.fields.keys() - usual

    @classmethod
    def stored_in(cls, night: Night) -> dict[str, Any]:
        scoring = cls.initial_of(Scoring(night.options, night.depth, night.hands))
        return scoring | {"table_size": night.table_size, "rated": night.rated}
