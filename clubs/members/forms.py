from typing import Any, cast

from django import forms
from django.utils.translation import gettext_lazy as _

from clubs.members.details import EARLIEST_YEAR, LONGEST_EXTRA, LONGEST_HEADING
from clubs.models import LONGEST_NAME, LONGEST_NUMBER, LONGEST_PHONE, LONGEST_TITLE, Profile, Sex
from clubs.names.details import Details
from clubs.names.pinyin import LONGEST_READING, reading_of
from ledger.forms import CommandForm

_EXTRA = "extra:"


def _namesakes_box() -> forms.BooleanField:
    label = _("A name that is already on the list is another person")
    return forms.BooleanField(label=label, required=False)


def _day(label: Any, help_text: Any = "") -> forms.DateField:
    widget = forms.DateInput(format="%Y-%m-%d", attrs={"type": "date"})
    return forms.DateField(label=label, required=False, widget=widget, help_text=help_text)


class DetailsForm(CommandForm):
    name = forms.CharField(label=_("Name"), max_length=LONGEST_NAME)
    reading = forms.CharField(
        label=_("Pinyin"),
        max_length=LONGEST_READING,
        required=False,
        help_text=_("Correct it if the name is read otherwise. Lists and searches follow it."),
    )
    number = forms.CharField(label=_("No."), max_length=LONGEST_NUMBER, required=False)
    unit = forms.CharField(label=_("Unit"), max_length=LONGEST_TITLE, required=False)
    phone = forms.CharField(
        label=_("Phone"),
        max_length=LONGEST_PHONE,
        required=False,
        widget=forms.TextInput(attrs={"inputmode": "tel", "autocomplete": "off"}),
    )
    sex = forms.ChoiceField(label=_("Sex"), choices=[("", ""), *Sex.choices], required=False)
    birth_year = forms.IntegerField(label=_("Birth year"), required=False, min_value=EARLIEST_YEAR)
    joined = _day(_("Joined on"))
    left = _day(_("Left on"), _("Empty for a present member."))

    def __init__(self, data: Any, columns: list[str], profile: Profile | None, **more: Any) -> None:
        super().__init__(data, **more)
        for heading in columns:
            self.fields[_EXTRA + heading] = forms.CharField(
                label=heading, max_length=LONGEST_EXTRA, required=False
            )
        if profile is None:
            self.fields["number"].help_text = _("Leave it empty for the next number.")
            self.fields["namesakes"] = _namesakes_box()
            del self.fields["reading"], self.fields["left"]
            return
        if not profile.number:
            del self.fields["number"], self.fields["joined"], self.fields["left"]

    @staticmethod
    def values_of(profile: Profile) -> dict[str, Any]:
        person = profile.person
        return {
            **vars(profile),
            "name": person.name,
            "reading": reading_of(person.name, person.reading),
            **{_EXTRA + heading: cell for heading, cell in profile.extra.items()},
        }

    def details(self) -> Details:
        """Only the boxes that were sent, so that a column added meanwhile is not emptied."""
        sent = {name: cell for name, cell in self.cleaned_data.items() if name in self.data}
        details = {name: cell for name, cell in sent.items() if name in Details.__annotations__}
        # The old name's pinyin would be wrong for a new name.
        if "reading" not in self.changed_data:
            details.pop("reading", None)
        extra = {n.removeprefix(_EXTRA): cell for n, cell in sent.items() if n.startswith(_EXTRA)}
        return cast(Details, {**details, "extra": extra})


class ColumnForm(CommandForm):
    heading = forms.CharField(label=_("Heading"), max_length=LONGEST_HEADING)
