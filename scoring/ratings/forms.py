import re
import unicodedata
from collections.abc import Sequence

from django import forms
from django.utils.translation import gettext_lazy as _

from frame.phrases import quoted
from ledger.forms import CommandForm
from scoring.ratings.ladder import Grade

_NAME_FIRST = re.compile(r"(?P<name>.*?[^\s,:;、])[\s,:;、]*(?<![\d.-])(?P<least>\d{1,9})")
_RATING_FIRST = re.compile(r"(?P<least>\d{3,9})[\s,:;、]+(?P<name>.*\D)")


class LadderForm(CommandForm):
    grades = forms.CharField(
        label=_("Grades"),
        help_text=_(
            "One on each line: its name, then its least rating. "
            "Leave it empty to go back to the nine dan."
        ),
        widget=forms.Textarea(attrs={"rows": 10}),
        max_length=4000,
        required=False,
    )

    @staticmethod
    def initial_of(ladder: Sequence[Grade]) -> dict[str, str]:
        return {"grades": "\n".join(f"{name} {least}" for name, least in ladder)}

    def clean_grades(self) -> list[Grade]:
        lines = unicodedata.normalize("NFKC", self.cleaned_data["grades"]).splitlines()
        return [_grade_in(" ".join(line.split())) for line in lines if line.strip()]


def _grade_in(line: str) -> Grade:
    found = _NAME_FIRST.fullmatch(line) or _RATING_FIRST.fullmatch(line)
    if not found:
        message = _("“%(line)s” needs a name and a whole number, such as: 3 dan 1500.")
        raise forms.ValidationError(message, params={"line": quoted(line)})
    return Grade(found["name"], int(found["least"]))
