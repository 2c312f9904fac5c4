import re
from collections.abc import Iterable, Sequence
from typing import Any
from uuid import UUID

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from clubs.models import LONGEST_NAME, LONGEST_TITLE, Profile
from clubs.names.pinyin import plain, reading_of
from ledger.forms import CommandForm, reason_field
from tournaments.domain.penalties import MOST_DEDUCTED, PENALTY_BOXES, PENALTY_KINDS
from tournaments.domain.regulations import MOST_ENTRIES, MOST_MINUTES, MOST_ROUNDS
from tournaments.entries.absences import REMEDIES
from tournaments.entries.commands import LONGEST_CONTACT
from tournaments.setup.forms import choices_of, kind_select

_HEADERS = {"姓名", "名字", "选手", "name", "player"}
# Two or more characters on each side of a space: one character is part of a padded name, 张 伟.
_CHINESE_NAME_AND_UNIT = re.compile(
    r"([\u3400-\u9fff·]{2,}|[\u3400-\u9fff]\s+[\u3400-\u9fff])\s+(\S{2,}.*)"
)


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
        self.words = {str(member.pk): _words_that_find(member) for member in members}


def _words_that_find(member: Profile) -> str:
    name = member.person.name
    syllables = reading_of(name, member.person.reading).split()
    initials = "".join(syllable[0] for syllable in syllables)
    return " ".join(map(plain, (name, "".join(syllables), initials, member.number, member.unit)))


class GuestsForm(CommandForm):
    guests = forms.CharField(
        label=_("Guests"),
        widget=forms.Textarea(attrs={"rows": 5}),
        help_text=_(
            "One on each line: the name, then any unit after a comma. Two columns from Excel work."
        ),
    )
    namesakes = forms.BooleanField(
        label=_("A name that is already on the list is another person"), required=False
    )

    def clean_guests(self) -> list[tuple[str, str]]:
        guests = []
        for number, line in enumerate(self.cleaned_data["guests"].splitlines(), 1):
            cells = [
                cell
                for part in re.split("[\t,，;；]", line)
                if (cell := part.strip("\ufeff \u3000\"'"))
            ]
            if cells and cells[0].rstrip(".、").isdecimal():
                del cells[0]  # A running number.
            if len(cells) == 1 and (found := _CHINESE_NAME_AND_UNIT.fullmatch(cells[0])):
                cells = list(found.groups())
            if not cells or _HEADERS.intersection("".join(cell.lower().split()) for cell in cells):
                continue
            if len(cells) > 2 or "、" in cells[0]:
                cause = gettext("Line %(line)s has more than a name and a unit.")
                raise forms.ValidationError(cause % {"line": number})
            name = re.sub(r"(?<=[\u3400-\u9fff])\s+(?=[\u3400-\u9fff])", "", cells[0])
            guests.append((name, cells[1] if cells[1:] else ""))
        return guests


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


class WithdrawalForm(CommandForm):
    def __init__(self, *args: Any, remedies: Sequence[str], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if remedies:
            self.fields["remedy"] = forms.ChoiceField(
                label=_("They have a seat in this round. What becomes of it?"),
                choices=[(remedy, REMEDIES[remedy].say(gettext)) for remedy in remedies],
                widget=forms.RadioSelect,
            )


class SubstituteForm(CommandForm):
    name = forms.CharField(
        label=_("The substitute's name"),
        help_text=_("Leave it empty if the player plays those rounds after all."),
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


class SignUpForm(CommandForm):
    name = forms.CharField(label=_("Name"), max_length=LONGEST_NAME)
    unit = unit_field()
    contact = forms.CharField(
        label=_("Phone (optional)"),
        help_text=_("Only the organizers see it."),
        max_length=LONGEST_CONTACT,
        required=False,
        widget=forms.TextInput(attrs={"inputmode": "tel"}),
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
