from collections.abc import Iterable
from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.utils.translation import gettext_lazy as _

from clubs.rosters.planning import ImportOptions
from clubs.rosters.rows import ImportRow, read_rows
from frame.forms import PageForm
from ledger.forms import CommandForm
from sheets.limits import LARGEST_FILE


def rows_from(uploads: Iterable[UploadedFile], text: str) -> list[ImportRow]:
    files = [(upload.name or "", upload.read(LARGEST_FILE + 1)) for upload in uploads]
    return read_rows([*files, ("", text.encode(errors="replace"))] if text.strip() else files)


class _FilesInput(forms.FileInput):
    allow_multiple_selected = True


class ListForm(PageForm):
    lists = forms.Field(
        label=_("Files"),
        help_text=_("Excel, WPS, ODS or CSV. You may choose several at once."),
        required=False,
        widget=_FilesInput,
    )
    text = forms.CharField(
        label=_("Or paste the list"),
        help_text=_("Cells copied from a spreadsheet, or names from a chat, one person a line."),
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 6}),
    )


class PreviewForm(CommandForm):
    """The options come from boxes that the preview itself lays out."""

    rows = forms.CharField(widget=forms.HiddenInput)

    def options(self) -> ImportOptions:
        data: Any = self.data
        return ImportOptions(
            choices_in(data.getlist("choices")),
            data.getlist("columns"),
            "leave_out_refused" in data,
            data.get("seen", ""),
        )


def choices_in(answers: Iterable[str]) -> dict[int, str]:
    """Each answer is a row's index, a colon and the choice."""
    pairs = (answer.partition(":") for answer in answers)
    return {
        int(index): choice for index, _, choice in pairs if index.isdecimal() and len(index) < 9
    }
