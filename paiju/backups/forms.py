from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from frame.uploads import limited_file_field
from ledger.forms import CommandForm
from paiju.backups.restoring import LARGEST_UPLOAD, TOO_LARGE
from paiju.backups.usb_copy import LONGEST_FOLDER


class FolderForm(CommandForm):
    folder = forms.CharField(
        label=_("Folder"),
        required=False,
        max_length=LONGEST_FOLDER,
        widget=forms.TextInput(attrs={"list": "drives", "spellcheck": "false"}),
        help_text=_("Such as E:\\ or /Volumes/STICK. Leave it empty to stop copying."),
    )


class RestoreForm(CommandForm):
    replace = forms.BooleanField(
        label=_("Replace everything that is here now"),
        help_text=_("A backup of it is made first, so this can be undone."),
    )

    def __init__(self, *args: Any, holds_data: bool, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not holds_data:
            del self.fields["replace"]


class UploadForm(RestoreForm):
    file = limited_file_field(
        LARGEST_UPLOAD,
        _(TOO_LARGE.text),
        label=_("The backup"),
        help_text=_("A file named *.paiju-backup. Its name says when it was made."),
    )

    field_order = ["file"]
