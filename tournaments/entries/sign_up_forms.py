"""The public forms, for one player and for a team. Each has only the boxes that its terms need."""

from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from clubs.members.details import EARLIEST_YEAR
from clubs.models import LONGEST_NAME, LONGEST_TITLE, Sex
from clubs.names.details import Details
from ledger.forms import CommandForm
from tournaments.entries.forms import unit_field
from tournaments.entries.sign_ups import LONGEST_CONTACT, MOST_IN_A_TEAM
from tournaments.entries.terms import SignUpTerms


def _contact(label: Any) -> forms.CharField:
    return forms.CharField(
        label=label,
        help_text=_("Only the organizers see it."),
        max_length=LONGEST_CONTACT,
        required=False,
        widget=forms.TextInput(attrs={"inputmode": "tel"}),
    )


def _player_fields(terms: SignUpTerms, required: bool) -> dict[str, forms.Field]:
    fields: dict[str, forms.Field] = {
        "name": forms.CharField(label=_("Name"), max_length=LONGEST_NAME, required=required)
    }
    if terms.asks_sex:
        choices = [("", "—"), *Sex.choices]
        fields["sex"] = forms.ChoiceField(label=_("Sex"), choices=choices, required=required)
    if terms.asks_birth_year:
        fields["birth_year"] = forms.IntegerField(
            label=_("Year of birth"),
            min_value=EARLIEST_YEAR,
            max_value=timezone.localdate().year,
            required=required,
            widget=forms.NumberInput(attrs={"inputmode": "numeric"}),
        )
    return fields


class SignUpForm(CommandForm):
    def __init__(self, *args: Any, terms: SignUpTerms, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields |= _player_fields(terms, required=True)
        if terms.asks_unit:
            self.fields["unit"] = unit_field()
        self.fields["contact"] = _contact(_("Phone (optional)"))


class TeamSignUpForm(CommandForm):
    """A row of boxes for each player, named `name1`, `sex1` and so on. Empty rows are left out."""

    unit = forms.CharField(label=_("The team's unit"), max_length=LONGEST_TITLE)
    contact = _contact(_("The first player's phone (optional)"))

    def __init__(self, *args: Any, terms: SignUpTerms, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._keys = list(_player_fields(terms, required=False))
        for row in range(1, MOST_IN_A_TEAM + 1):
            own = _player_fields(terms, required=row == 1)
            self.fields |= {f"{key}{row}": field for key, field in own.items()}

    def rows(self) -> list[tuple[int, list[forms.BoundField]]]:
        numbers = range(1, MOST_IN_A_TEAM + 1)
        return [(row, [self[f"{key}{row}"] for key in self._keys]) for row in numbers]

    def last_row_used(self) -> int:
        return max((row for row, boxes in self.rows() if any(b.data for b in boxes)), default=0)

    def full_clean(self) -> None:
        # A row that is begun needs all its boxes.
        for _row, boxes in self.rows():
            if any(str(box.data or "").strip() for box in boxes):
                for box in boxes:
                    box.field.required = True
        super().full_clean()

    def players(self) -> list[Details]:
        given: list[Any] = [
            {key: self.cleaned_data[f"{key}{row}"] for key in self._keys} for row, _ in self.rows()
        ]
        return [each for each in given if each["name"]]
