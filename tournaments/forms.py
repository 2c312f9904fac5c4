import re
import secrets
import unicodedata
from collections.abc import Iterable
from typing import Any
from uuid import UUID

from django import forms
from django.utils.translation import gettext_lazy as _

from clubs.models import LONGEST_TITLE, Membership
from gameplay.option_fields import option_fields, options_as_initial, options_chosen
from gameplay.rules.protocol import Game
from ledger.forms import CommandForm
from tournaments.commands import LONGEST_SEED
from tournaments.events import Regulations
from tournaments.models import Tournament
from tournaments.regulations import MOST_HANDS, USUAL_HANDS, regulations_for


class TournamentForm(CommandForm):
    title = forms.CharField(label=_("Tournament name"), max_length=LONGEST_TITLE)
    public = forms.BooleanField(
        label=_("Show it to visitors who are not signed in"),
        help_text=_("They see names, seats, results and ended hands, and can change nothing."),
        required=False,
    )
    table_size = forms.TypedChoiceField(label=_("Players at a table"), coerce=int)
    hands = forms.IntegerField(
        label=_("Hands in a match"), min_value=1, max_value=MOST_HANDS, initial=USUAL_HANDS
    )
    match_points = forms.CharField(
        label=_("Match points by place"),
        help_text=_("Left empty: 4/2/1/0 at tables of four, 4/2/0 of three, 2/0 of two."),
        required=False,
        max_length=100,
    )

    def __init__(self, *args: Any, game: Game, locked: bool = False, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.game = game
        size = self.fields["table_size"]
        size.choices = [(seats, seats) for seats in game.seats]  # type: ignore[attr-defined]
        size.initial = max(game.seats)
        self.fields.update(option_fields(game))
        for name in self.fields.keys() - {"key", "expected", "title", "public"}:
            self.fields[name].disabled = locked

    @staticmethod
    def initial_of(tournament: Tournament) -> dict[str, Any]:
        rules = tournament.regulations
        return {
            "title": tournament.title.text,
            "public": tournament.public,
            "table_size": rules.table_size,
            "hands": rules.hands,
            "match_points": "/".join(map(str, rules.match_points)),
            **options_as_initial(rules.options),
        }

    def clean_match_points(self) -> list[int]:
        text = unicodedata.normalize("NFKC", self.cleaned_data["match_points"])
        parts = [part for part in re.split(r"[\s/,、;]+|(?<=\d)-", text) if part]
        if not all(re.fullmatch("[0-9]+", part) for part in parts):
            raise forms.ValidationError(_("Write whole numbers with a / between them."))
        return [int(part) for part in parts]

    def regulations(self) -> Regulations:
        data = self.cleaned_data
        options = options_chosen(self.game, data)
        return regulations_for(
            self.game.id, options, data["table_size"], data["hands"], data["match_points"]
        )


class EntriesForm(CommandForm):
    people = forms.TypedMultipleChoiceField(
        label=_("Members"), coerce=UUID, widget=forms.CheckboxSelectMultiple, required=False
    )

    def __init__(self, *args: Any, members: Iterable[Membership], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["people"].choices = [  # type: ignore[attr-defined]
            (member.person_id, f"{member.person.name} ({member.number})") for member in members
        ]


class DrawForm(CommandForm):
    number = forms.IntegerField(widget=forms.HiddenInput)
    seed = forms.CharField(
        label=_("Seed"),
        help_text=_("Any number or phrase, kept for good. The same seed gives the same draw."),
        max_length=LONGEST_SEED,
        initial=lambda: str(100_000 + secrets.randbelow(900_000)),
    )
