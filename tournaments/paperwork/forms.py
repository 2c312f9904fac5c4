from collections.abc import Callable, Mapping, Sequence
from copy import copy
from typing import Any, cast
from uuid import UUID

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from msgspec.structs import asdict

from clubs.models import LONGEST_TITLE
from frame import boxes
from frame.forms import PageForm
from ledger.forms import CommandForm
from tournaments.paperwork.chosen_awards import MOST_CHOSEN, Candidates
from tournaments.paperwork.models import TEXTS
from tournaments.paperwork.prizes import ELIGIBLE, LONGEST_PRIZE, MOST_PRIZES, Prize
from tournaments.results.forms import day_field
from tournaments.setup.forms import choices_of

_SPARE_ROWS = 3


def _lines(name: str, label: Any, hint: Any, rows: int) -> forms.CharField:
    box = forms.Textarea(attrs={"rows": rows})
    return forms.CharField(
        label=label, help_text=hint, max_length=TEXTS[name], required=False, widget=box
    )


class ParticularsForm(CommandForm):
    organizers = _lines(
        "organizers",
        _("Organizers"),
        _("One a line, such as “Host: the county's sports bureau”. They sign the certificates."),
        3,
    )
    first_day = day_field(
        _("First day"), _("The rounds take this date, in seasons and ratings too.")
    )
    last_day = day_field(_("Last day"))
    place = forms.CharField(label=_("Venue"), max_length=TEXTS["place"], required=False)
    sign_up_until = day_field(_("Last day to sign up"))
    contact = _lines(
        "contact",
        _("Contact"),
        _("Whom to ask, and how. Give only a number that may be public."),
        2,
    )
    schedule = _lines(
        "schedule", _("Timetable"), _("One item a line, such as “9:00–9:50 Round 1”."), 6
    )
    notices = _lines(
        "notices", _("Notices"), _("What players should know, one paragraph a line."), 4
    )
    referees = _lines(
        "referees",
        _("Referees"),
        _("Only for the programme. One duty a line, such as “Chief referee: a name”."),
        4,
    )


def _ticks(label: Any, kind: Callable[[str], object]) -> forms.TypedMultipleChoiceField:
    return forms.TypedMultipleChoiceField(
        label=label, coerce=kind, required=False, widget=forms.CheckboxSelectMultiple
    )


class AwardForm(CommandForm):
    title = forms.CharField(
        label=_("Name of the award"),
        help_text=_("Such as a sportsmanship award, or one for the best organization."),
        max_length=LONGEST_PRIZE,
        widget=forms.TextInput(attrs={"list": "usual-awards"}),
    )
    entries = _ticks(_("To players"), int)
    units = _ticks(_("To units"), str)
    officials = _ticks(_("To leaders and coaches"), UUID)
    others = forms.CharField(
        label=_("To referees and others"),
        help_text=_("One name a line."),
        max_length=MOST_CHOSEN * LONGEST_TITLE,
        required=False,
        widget=forms.Textarea(attrs={"rows": 3}),
    )

    def __init__(self, *args: Any, candidates: Candidates, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        players, units, officials = candidates
        offered: dict[str, list[tuple[object, str]]] = {
            "entries": [(n, f"{n} {e.name} {e.unit_name}") for n, e in players.items()],
            "units": [(unit, unit) for unit in units],
            "officials": [(p, f"{o.name} {o.unit} {o.role}") for p, o in officials.items()],
        }
        for name, choices in offered.items():
            cast(forms.ChoiceField, self.fields[name]).choices = choices

    def clean_others(self) -> list[str]:
        return str(self.cleaned_data["others"]).splitlines()


class TakeBackForm(CommandForm):
    award = forms.UUIDField()


class PrizeForm(PageForm):
    name = forms.CharField(label=_("Prize"), max_length=LONGEST_PRIZE, required=False)
    eligible = forms.ChoiceField(
        label=_("Open to"), choices=lambda: choices_of(ELIGIBLE), initial="all"
    )
    count = forms.IntegerField(label=_("How many"), required=False)
    share = forms.IntegerField(label=_("Or a share, in percent"), required=False)
    min_age = forms.IntegerField(label=_("From age"), required=False)
    max_age = forms.IntegerField(label=_("Up to age"), required=False)
    remove = forms.BooleanField(label=_("Remove this prize"), required=False)

    def prize(self) -> Prize | None:
        """None for a row that is ticked for removal, or has nothing in it."""
        given = {"name": "", **self.cleaned_data}
        if given.pop("remove", False) or Prize(**given) == Prize(""):
            return None
        return Prize(**given)


PrizeForms = forms.formset_factory(
    PrizeForm, extra=_SPARE_ROWS, max_num=MOST_PRIZES, absolute_max=MOST_PRIZES, validate_max=True
)


class PrizesForm(CommandForm):
    """The key and the version of the list whose rows are a `PrizeForms`."""

    def __init__(self, data: Any, read: Callable[[], Sequence[Prize]]) -> None:
        def stored() -> dict[str, Any]:
            self._prizes = [asdict(prize) for prize in read()]
            rows = enumerate(self._prizes)
            return {_box(row, name): value for row, each in rows for name, value in each.items()}

        super().__init__(data, stored=stored)

    def rows(self) -> Any:
        return PrizeForms(self.data) if self.is_bound else PrizeForms(initial=self._prizes)

    def versioned_fields(self) -> dict[str, forms.Field]:
        fields = {}
        for row in range(MOST_PRIZES):
            for name, field in PrizeForm.base_fields.items():
                fields[_box(row, name)] = own = copy(field)
                own.label = f"{gettext('Row %(number)s') % {'number': row + 1}} · {field.label}"
        return fields

    def merge_boxes(self, data: Any, before: dict[str, Any], now: dict[str, Any]) -> None:
        """Rows may have moved, so the user's changes follow each prize by its name."""
        fields = self.versioned_fields()
        typed = {
            name: boxes.sent_in(data, name, each, before.get(name)) for name, each in fields.items()
        }
        merged = [row for row in _rows_of(now) if row["name"]]
        by_name = {row["name"]: row for row in merged}
        for old, own in zip(_rows_of(before), _rows_of(typed), strict=True):
            if old["name"] in by_name:
                by_name[old["name"]].update((k, v) for k, v in own.items() if v != old[k])
            elif own != old:
                merged.append(own)
        shown = [*merged, *[_rows_of({})[0]] * _SPARE_ROWS][:MOST_PRIZES]
        data["form-TOTAL_FORMS"], data["form-INITIAL_FORMS"] = len(shown), 0
        for row, each in enumerate(shown):
            for name, content in each.items():
                data.setlist(_box(row, name), boxes.as_sent(content))


def _box(row: int, name: str) -> str:
    return f"form-{row}-{name}"


def _rows_of(contents: Mapping[str, Any]) -> list[dict[str, Any]]:
    empty = {name: boxes.content_of(each, None) for name, each in PrizeForm.base_fields.items()}
    return [
        {name: contents.get(_box(row, name), blank) for name, blank in empty.items()}
        for row in range(MOST_PRIZES)
    ]
