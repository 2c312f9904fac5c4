from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from clubs.rosters.planning import ImportOptions
from frame.forms import PageForm
from ledger.forms import CommandForm
from sheets.guesses import TYPED


class _FilesInput(forms.FileInput):
    allow_multiple_selected = True


class ListForm(PageForm):
    lists = forms.Field(
        label=_("Files"),
        help_text=_("Excel, WPS, Word, ODS, CSV or text. You may choose several at once."),
        required=False,
        widget=_FilesInput,
    )
    text = forms.CharField(
        label=_("Or paste the list"),
        help_text=_("Names, a WeChat sign-up chain, or cells copied from a spreadsheet."),
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 6}),
    )


class PreviewForm(CommandForm):
    """The answers and the options come from boxes that the preview itself lays out."""

    packed = forms.CharField(widget=forms.HiddenInput)

    def answers(self) -> dict[str, str]:
        data: Any = self.data
        typed = {
            name.removeprefix("typed:"): TYPED + text.strip()
            for name, text in data.items()
            if name.startswith("typed:") and text.strip()
        }
        return answers_in(data.getlist("answers")) | typed

    def options(self) -> ImportOptions:
        data: Any = self.data
        return ImportOptions(
            choices_in(data.getlist("choices")),
            data.getlist("columns"),
            "leave_out_refused" in data,
            data.get("seen", ""),
            "as_guests" in data,
            [int(each) for each in data.getlist("withdraw") if _is_index(each)],
        )


def answers_in(given: Iterable[str]) -> dict[str, str]:
    """Each is a guess's key, a colon and the answer."""
    return {key: value for key, _, value in (each.partition(":") for each in given) if value}


def choices_in(given: Iterable[str]) -> dict[int, list[str]]:
    """Each is a row's index, a colon and the choice."""
    choices = defaultdict(list)
    for index, _colon, choice in (each.partition(":") for each in given):
        if _is_index(index):
            choices[int(index)].append(choice)
    return dict(choices)


def _is_index(text: str) -> bool:
    return text.isdecimal() and len(text) < 9
