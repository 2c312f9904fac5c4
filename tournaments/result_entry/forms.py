from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from clubs.models import LONGEST_NAME
from frame.phrases import quoted
from gameplay.rules.events import MOST_POINTS
from gameplay.scoresheet.forms import PointsField
from ledger.forms import CommandForm

_POINTS = PointsField(required=False, min_value=-MOST_POINTS, max_value=MOST_POINTS)


class SheetForm(CommandForm):
    """Its boxes are all called `points`, and come line by line."""

    seen = forms.CharField()
    by_hand = forms.BooleanField(required=False)

    def __init__(self, *args: Any, seats: int, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        boxes = self.data.getlist("points")  # type: ignore[attr-defined]
        self.typed = [boxes[start : start + seats] for start in range(0, len(boxes), seats)]

    def clean(self) -> dict[str, Any]:
        """An empty box is 0, and an empty line is no line."""
        filled = [line for line in self.typed if "".join(line).strip()]
        return self.cleaned_data | {"lines": [[_points(box) for box in line] for line in filled]}

    @property
    def refusal(self) -> str:
        return " ".join(str(error) for errors in self.errors.values() for error in errors)


class VolunteerForm(CommandForm):
    name = forms.CharField(label=_("Volunteer's name"), max_length=LONGEST_NAME)


def _points(box: str) -> int:
    try:
        return _POINTS.clean(box) or 0
    except forms.ValidationError as error:
        raise forms.ValidationError(
            gettext("“%(typed)s”: %(cause)s") % {"typed": quoted(box), "cause": error.messages[0]}
        ) from None
