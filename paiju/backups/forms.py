from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from frame.forms import PageForm
from frame.jsonlines import MIB
from paiju.backups.usb_copy import LONGEST_FOLDER

# About 400,000 events. `paiju restore` has no limit.
LARGEST_UPLOAD = 60 * MIB
_TOO_LARGE = _("The file is larger than 60 MiB. Restore it with the command “paiju restore”.")


class FolderForm(PageForm):
    folder = forms.CharField(
        label=_("Folder"),
        required=False,
        max_length=LONGEST_FOLDER,
        widget=forms.TextInput(attrs={"list": "drives", "spellcheck": "false"}),
        help_text=_("Such as E:\\ or /Volumes/STICK. Leave it empty to stop copying."),
    )


class RestoreForm(PageForm):
    replace = forms.BooleanField(
        label=_("Replace everything that is here now"),
        help_text=_("A backup of it is made first, so this can be undone."),
    )

    def __init__(self, *args: Any, holds_data: bool, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not holds_data:
            del self.fields["replace"]


class UploadForm(RestoreForm):
    file = forms.FileField(
        label=_("The backup"),
        help_text=_("A file named *.paiju-backup. Its name says when it was made."),
        widget=forms.FileInput(attrs={"data-limit": LARGEST_UPLOAD, "data-too-large": _TOO_LARGE}),
    )

    field_order = ["file"]

    def clean_file(self) -> Any:
        file = self.cleaned_data["file"]
        if file.size > LARGEST_UPLOAD:
            raise forms.ValidationError(_TOO_LARGE)
        return file
