from collections.abc import Iterable, Sequence
from typing import Any
from uuid import UUID

from django import forms
from django.utils.translation import gettext_lazy as _

from clubs.models import LONGEST_NAME, LONGEST_TITLE, Profile
from clubs.names.pinyin import plain, search_terms
from ledger.forms import CommandForm, reason_field
from tournaments.domain.penalties import MOST_DEDUCTED, PENALTY_BOXES, PENALTY_KINDS
from tournaments.domain.regulations import MOST_ENTRIES, MOST_MINUTES, MOST_ROUNDS
from tournaments.domain.state import Entrant, TournamentState
from tournaments.entries.commands import may_rename
from tournaments.entries.withdrawals import SEAT_CHOICES
from tournaments.queries import entrant_numbered
from tournaments.setup.forms import choices_of, kind_select


def unit_field() -> forms.CharField:
    widget = forms.TextInput(attrs={"list": "units", "autocomplete": "off"})
    return forms.CharField(
        label=_("Unit (optional)"), max_length=LONGEST_TITLE, required=False, widget=widget
    )


class MembersForm(CommandForm):
    people = forms.TypedMultipleChoiceField(
        label=_("Members"), coerce=UUID, widget=forms.CheckboxSelectMultiple, required=False
    )
    unit = unit_field()

    def __init__(self, *args: Any, members: Iterable[Profile], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["unit"].help_text = _("Leave it empty to enter each for their own unit.")
        self.fields["people"].choices = [  # type: ignore[attr-defined]
            (member.person_id, f"{member.person.name} ({member.number})") for member in members
        ]
        self.words = {str(member.pk): _search_terms(member) for member in members}


def _search_terms(member: Profile) -> str:
    name = member.person.name
    texts = map(plain, (name, member.number, member.unit))
    return " ".join([*texts, *search_terms(name, member.person.reading)])


class FillerForm(CommandForm):
    name = forms.CharField(label=_("Name (optional)"), max_length=LONGEST_NAME, required=False)


class EntryForm(CommandForm):
    name = forms.CharField(label=_("Name"), max_length=LONGEST_NAME)
    unit = unit_field()
    fixed_table = forms.IntegerField(
        label=_("Fixed table"),
        help_text=_("For a player who can't move: this table number in every later draw."),
        required=False,
        min_value=1,
        max_value=MOST_ENTRIES,
    )

    def __init__(self, *args: Any, entrant: Entrant, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["name"].disabled = not may_rename(entrant.person)

    @staticmethod
    def values_of(state: TournamentState, number: int) -> dict[str, Any]:
        entrant = entrant_numbered(state, number)
        return entrant._asdict() | {"unit": entrant.unit_name}


class WithdrawalForm(CommandForm):
    # An older page may still send one, and is then told what became of the seat.
    remedy: forms.Field = forms.CharField(widget=forms.HiddenInput, required=False, max_length=16)

    def __init__(self, *args: Any, choices: Sequence[str], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if choices:
            self.fields["remedy"] = forms.ChoiceField(
                label=_("They have a seat in this round. What becomes of it?"),
                choices=choices_of({key: SEAT_CHOICES[key] for key in choices}),
                widget=forms.RadioSelect,
            )


class SubstituteForm(CommandForm):
    name = forms.CharField(
        label=_("The substitute's name"),
        help_text=_(
            "Or a member's number. Leave it empty if the player plays those rounds after all."
        ),
        max_length=LONGEST_NAME,
        required=False,
    )
    first_round = forms.IntegerField(label=_("From round"), min_value=1, max_value=MOST_ROUNDS)
    last_round = forms.IntegerField(
        label=_("To round"),
        help_text=_("Leave it empty for all the rest."),
        min_value=1,
        max_value=MOST_ROUNDS,
        required=False,
    )
    namesake = forms.BooleanField(
        label=_("A namesake: not the member or player who has this name"), required=False
    )


def _amount(label: Any, most: int) -> forms.IntegerField:
    return forms.IntegerField(label=label, required=False, min_value=0, max_value=most)


class PenaltyForm(CommandForm):
    kind = forms.ChoiceField(
        label=_("Penalty for"),
        choices=lambda: choices_of(PENALTY_KINDS),
        widget=kind_select(PENALTY_BOXES),
    )
    round = forms.IntegerField(label=_("In round"), min_value=1)
    minutes = _amount(_("Minutes late"), MOST_MINUTES)
    hand_points = _amount(_("Hand points to take off"), MOST_DEDUCTED)
    match_points = _amount(_("Match points to take off"), MOST_DEDUCTED)
    reason = reason_field(_("Reason"), required=True)
