"""The forms that start a club table and that choose the site's games."""

from collections.abc import Iterable
from typing import Any
from uuid import UUID

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from clubs.models import Membership
from gameplay.club_tables import USUAL_HANDS
from gameplay.commands import MOST_HANDS
from gameplay.option_fields import option_fields
from gameplay.rules.protocol import Game
from gameplay.rules.registry import GAMES
from ledger.forms import CommandForm


class TableForm(CommandForm):
    def __init__(self, *args: Any, game: Game, members: Iterable[Membership], **kw: Any) -> None:
        super().__init__(*args, **kw)
        self.seats = range(max(game.seats))
        people = [(each.person_id, f"{each.person.name} ({each.number})") for each in members]
        for seat in self.seats:
            needed = seat < min(game.seats)
            label = _("Seat %(number)s") if needed else _("Seat %(number)s (optional)")
            self.fields[f"seat{seat}"] = forms.TypedChoiceField(
                label=label % {"number": seat + 1},
                choices=[("", "—"), *people],
                coerce=UUID,
                empty_value=None,
                required=needed,
            )
        self.fields["hands"] = forms.IntegerField(
            label=_("Hands in a match"), min_value=1, max_value=MOST_HANDS, initial=USUAL_HANDS
        )
        self.fields["rated"] = forms.BooleanField(
            label=_("It counts for the players' ratings"), required=False, initial=True
        )
        self.fields.update(option_fields(game))

    def people(self) -> list[UUID]:
        return [person for seat in self.seats if (person := self.cleaned_data[f"seat{seat}"])]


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
