"""The form that starts a club table."""

import re
from typing import Any
from uuid import UUID

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from gameplay.catalogue.option_fields import option_fields, options_as_initial, style_fields
from gameplay.club_tables.commands import USUAL_HANDS
from gameplay.matches.commands import MOST_HANDS
from gameplay.models import Match
from gameplay.rules.protocol import Game
from ledger.forms import CommandForm

_ID = re.compile("[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")


def ticked_people(data: QueryDict) -> list[UUID]:
    """In the order in which they were tapped, which the page's script keeps in `order`."""
    order = data.get("order", "")
    ticked = sorted(dict.fromkeys(data.getlist("people")), key=order.find)
    return [UUID(each) for each in ticked if _ID.fullmatch(each)]


class TableForm(CommandForm):
    """All but the players, whom the page lists by itself."""

    hands = forms.IntegerField(
        label=_("Hands in a match"), min_value=1, max_value=MOST_HANDS, initial=USUAL_HANDS
    )
    rated = forms.BooleanField(
        label=_("It counts for the players' ratings"), required=False, initial=True
    )
    played_at = forms.DateTimeField(
        label=_("When it was played"),
        help_text=_("Only for a sheet that you enter afterwards."),
        widget=forms.DateTimeInput({"type": "datetime-local"}),
        required=False,
    )

    def __init__(self, *args: Any, game: Game, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields.update(option_fields(game))
        self.styles = style_fields(game)

    @staticmethod
    def initial_of(match: Match) -> dict[str, Any]:
        return {"hands": match.planned_hands, **options_as_initial(match.options)}
