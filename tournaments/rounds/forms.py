import re
import secrets
import unicodedata
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from frame.phrases import Phrase
from ledger.forms import CommandForm, reason_field
from tournaments.domain.events import Seating
from tournaments.domain.regulations import MOST_ENTRIES, MOST_MINUTES
from tournaments.rounds.drawing import LONGEST_SEED


def _hidden_number() -> forms.IntegerField:
    return forms.IntegerField(widget=forms.HiddenInput, min_value=0, max_value=10**9)


def _numbers(text: str) -> list[int]:
    words = re.split(r"[\s,、;/]+", unicodedata.normalize("NFKC", text).strip())
    if stranger := next((w for w in words if w and not re.fullmatch("[0-9]{1,6}", w)), None):
        cause = gettext("“%(text)s” is not a player's number.") % {"text": stranger[:20]}
        raise forms.ValidationError(cause)
    return [int(word) for word in words if word]


class OneTableForm(CommandForm):
    """A change at another table than its own does not make it stale."""

    def concerns(self, label: Phrase | str) -> bool:
        own = self.cleaned_data.get("table")
        return not isinstance(label, Phrase) or label.values.get("number", own) == own


class DrawForm(CommandForm):
    number = _hidden_number()
    again = forms.BooleanField(widget=forms.HiddenInput, required=False)
    seed = forms.CharField(
        label=_("Seed"),
        help_text=_("Any number or phrase, kept for good. The same seed gives the same draw."),
        max_length=LONGEST_SEED,
        initial=lambda: str(100_000 + secrets.randbelow(900_000)),
    )
    seeds = forms.CharField(
        label=_("Seeded players"),
        help_text=_("Their numbers, best first, such as “7 3 12”. They come before all others."),
        required=False,
        max_length=10 * MOST_ENTRIES,
    )

    def clean_seeds(self) -> list[int]:
        return _numbers(self.cleaned_data["seeds"])


class LateSeatForm(OneTableForm):
    number = _hidden_number()
    entry = _hidden_number()
    table = _hidden_number()


class PublishForm(CommandForm):
    number = _hidden_number()
    version = _hidden_number()


class SwapForm(CommandForm):
    version = _hidden_number()
    one = forms.IntegerField(label=_("A player's number"), min_value=1, max_value=MOST_ENTRIES)
    other = forms.IntegerField(label=_("Another's number"), min_value=1, max_value=MOST_ENTRIES)


class ArrangeForm(CommandForm):
    version = _hidden_number()
    tables = forms.CharField(
        label=_("Who sits where"),
        help_text=_("One table on each line: the players' numbers, in seat order."),
        widget=forms.Textarea(attrs={"rows": 8}),
        max_length=10 * MOST_ENTRIES,
    )
    byes = forms.CharField(
        label=_("Players with a bye"), required=False, max_length=10 * MOST_ENTRIES
    )

    @staticmethod
    def initial_of(seating: Seating) -> dict[str, str]:
        lines = (" ".join(map(str, table.entries)) for table in seating.tables)
        return {"tables": "\n".join(lines), "byes": " ".join(map(str, seating.byes))}

    def clean_tables(self) -> list[list[int]]:
        return [
            table for line in self.cleaned_data["tables"].splitlines() if (table := _numbers(line))
        ]

    def clean_byes(self) -> list[int]:
        return _numbers(self.cleaned_data["byes"])


class CutForm(CommandForm):
    stage = _hidden_number()
    chosen = forms.TypedMultipleChoiceField(label=_("Due to go on"), coerce=int, required=False)
    reason = reason_field(_("Reason, if you go against the standings"), required=False)

    def __init__(self, *args: Any, eligible: dict[int, str], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["chosen"].choices = list(eligible.items())  # type: ignore[attr-defined]


class UpholdForm(CommandForm):
    stage = _hidden_number()
    round = forms.IntegerField(widget=forms.HiddenInput, required=False)
    reason = reason_field(_("Reason"), required=True)


class ClockForm(CommandForm):
    number = _hidden_number()
    minutes = forms.IntegerField(
        label=_("Minutes"), min_value=1, max_value=MOST_MINUTES, required=False
    )


class ExtraTimeForm(OneTableForm):
    number = _hidden_number()
    table = forms.IntegerField(label=_("Table number"), min_value=1, max_value=MOST_ENTRIES)
    minutes = forms.IntegerField(label=_("Extra minutes"), min_value=0, max_value=MOST_MINUTES)
