"""The forms that open a waiting room, and join one by name."""

from typing import Any, cast

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from gameplay.bots.levels import LEVELS
from gameplay.catalogue.option_fields import (
    field_for,
    options_as_initial,
    options_chosen,
    style_fields,
)
from gameplay.friends.regulations import LONGEST_GUEST_NAME, MOST_HANDS, Setup
from gameplay.online.regulations import SECONDS
from gameplay.play.seen_hand import options_in_play
from gameplay.rules.protocol import Game
from ledger.forms import CommandForm


class RoomForm(CommandForm):
    seats = forms.TypedChoiceField(label=_("Seats at the table"), coerce=int)
    hands = forms.IntegerField(label=_("Hands in a match"), min_value=1, max_value=MOST_HANDS)
    counts = forms.BooleanField(
        label=_("It counts for the season and the online rating"),
        help_text=_("Never if a bot takes a seat. The rating at real tables is not touched."),
        required=False,
    )
    seconds = forms.IntegerField(
        label=_("Seconds for a decision"), min_value=SECONDS[0], max_value=SECONDS[1]
    )
    bots = forms.ChoiceField(label=_("The level of bots in empty seats"))

    def __init__(self, *args: Any, game: Game, usual: Setup, **kwargs: Any) -> None:
        initial = usual._asdict() | options_as_initial(usual.options)
        super().__init__(*args, initial=initial, **kwargs)
        self.game, self.usual = game, usual
        cast(forms.ChoiceField, self.fields["seats"]).choices = [(n, n) for n in game.seats]
        levels = [(level, name.say(gettext)) for level, name in LEVELS.items()]
        cast(forms.ChoiceField, self.fields["bots"]).choices = levels
        self.fields |= {f"option_{each.key}": field_for(each) for each in options_in_play(game)}
        # The rest wait behind "more".
        self.main = ["seats", "hands", *style_fields(game), "counts"]
        self.order_fields(self.main)

    def setup(self) -> Setup:
        data = options_as_initial(self.usual.options) | self.cleaned_data
        data["game"], data["options"] = self.game.id, options_chosen(self.game, data)
        return Setup(*(data[name] for name in Setup._fields))


class GuestForm(CommandForm):
    name = forms.CharField(label=_("Your name at the table"), max_length=LONGEST_GUEST_NAME)
