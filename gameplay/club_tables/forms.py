"""The form that starts a club table."""

import re
from collections.abc import Iterable
from typing import Any, cast
from uuid import UUID

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from gameplay.catalogue.option_fields import (
    option_fields,
    options_as_initial,
    options_chosen,
    style_fields,
)
from gameplay.club_tables.suggestions import Scoring
from gameplay.matches.commands import MOST_HANDS
from gameplay.matches.regulations import DEPTHS, depths_of
from gameplay.rules.protocol import Game
from ledger.forms import CommandForm

_ID = re.compile("[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")


def ids_among(values: Iterable[str]) -> list[UUID]:
    return [UUID(each) for each in dict.fromkeys(values) if _ID.fullmatch(each)]


def ticked_people(data: QueryDict) -> list[UUID]:
    """In the order in which they were tapped, which the page's script keeps in `order`."""
    return ids_among(sorted(data.getlist("people"), key=data.get("order", "").find))


class ScoringForm(CommandForm):
    """How tables of one game keep their score."""

    depth = forms.ChoiceField(label=_("What the tables record"), required=False)
    hands = forms.IntegerField(label=_("Hands in a match"), min_value=1, max_value=MOST_HANDS)
    rated = forms.BooleanField(label=_("It counts for the players' ratings"), required=False)

    def __init__(self, *args: Any, game: Game, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.game, self.styles = game, style_fields(game)
        depths = [(depth, DEPTHS[depth].say(gettext)) for depth in depths_of(game)]
        cast(forms.ChoiceField, self.fields["depth"]).choices = depths
        self.fields.update(option_fields(game))

    def scoring(self) -> Scoring:
        data = self.cleaned_data
        return Scoring(options_chosen(self.game, data), data["depth"], data["hands"])

    @staticmethod
    def initial_of(scoring: Scoring) -> dict[str, Any]:
        options, depth, hands = scoring
        return {"depth": depth, "hands": hands, **options_as_initial(options)}


class TableForm(ScoringForm):
    """All but the players, whom the page lists by itself."""

    played_at = forms.DateTimeField(
        label=_("When it was played"),
        help_text=_("Only for a sheet that you enter afterwards."),
        widget=forms.DateTimeInput({"type": "datetime-local"}),
        required=False,
    )
