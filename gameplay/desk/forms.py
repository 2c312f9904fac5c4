from typing import Any
from uuid import UUID

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from clubs.queries import names_at_tables
from gameplay.appeals.commands import LONGEST_APPEAL
from gameplay.desk.seats import tables_beside
from gameplay.matches.viewer import Viewer
from gameplay.scoresheet.forms import SeatedForm, seat_field
from ledger.forms import CommandForm, reason_field

_NOBODY: tuple[Any, Any] = ("", "—")


class RemarkForm(CommandForm):
    reason = reason_field(_("Remark (optional)"), required=False)


class AppealForm(SeatedForm):
    def own_fields(self) -> dict[str, forms.Field]:
        return {
            "seat": seat_field(_("Who appeals"), self.names),
            "text": forms.CharField(
                label=_("The appeal, as it was written"),
                max_length=LONGEST_APPEAL,
                widget=forms.Textarea(attrs={"rows": 5}),
            ),
        }


class AppealRulingForm(CommandForm):
    ruling = forms.ChoiceField(
        label=_("The ruling"),
        choices=[
            _NOBODY,
            ("upheld", _("Appeal upheld")),
            ("unchanged", _("Appeal upheld, with no change to the hand")),
            ("rejected", _("Appeal rejected")),
        ],
    )
    reason = reason_field(_("Reason"), required=True)


class AgainForm(SeatedForm):
    def __init__(self, *args: Any, has_cards: bool, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["dealer"] = seat_field(_("Dealer"), self.names)
        if has_cards:
            self.fields["keep_cards"] = forms.BooleanField(
                label=_("Keep the cards that were dealt"), required=False, initial=True
            )
        self.fields["reason"] = reason_field(_("Reason"), required=True)


class SeatsForm(CommandForm):
    def __init__(self, *args: Any, viewer: Viewer, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        here = [_NOBODY, *zip(viewer.match.people, viewer.names, strict=True)]
        beside = list(tables_beside(viewer.match))
        seated = zip(beside, names_at_tables([match.people for match in beside]), strict=True)
        table = gettext("Table %(number)s")
        elsewhere = [
            (table % {"number": match.table}, list(zip(match.people, names, strict=True)))
            for match, names in seated
        ]
        self.fields["one"] = forms.TypedChoiceField(label=_("Player"), choices=here, coerce=UUID)
        self.fields["other"] = forms.TypedChoiceField(
            label=_("Sat in the seat of"), choices=[*here, *elsewhere], coerce=UUID
        )
        hands = [
            (hand.id, gettext("Hand %(number)s") % {"number": number})
            for number, hand in enumerate(viewer.hands(), 1)
            if not hand.is_open
        ]
        if hands:
            self.fields["hands"] = forms.TypedMultipleChoiceField(
                label=_("Only if they are back in their own seats: in which hands?"),
                help_text=_(
                    "In the hands that you tick their points and fouls change places. "
                    "The moves stay as they were recorded."
                ),
                choices=hands,
                coerce=UUID,
                required=False,
                widget=forms.CheckboxSelectMultiple,
            )
        self.fields["reason"] = reason_field(_("Reason"), required=True)
