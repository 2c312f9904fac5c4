from django import forms
from django.core.signing import BadSignature
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from frame.forms import PageForm
from frame.refusals import Refused
from frame.uploads import limited_file_field
from gameplay.matches.archived import is_archive
from gameplay.replay import files
from gameplay.replay.files import LARGEST_OPENED_ARCHIVE, OpenedArchive, OpenedFile


class FileForm(PageForm):
    record = limited_file_field(
        LARGEST_OPENED_ARCHIVE,
        _("The file is larger than 16 MiB."),
        label=_("Record or archive"),
        help_text=_(
            "A *.paiju.jsonl record of at most 2 MiB, or a tournament's *.paiju.zip archive of at "
            "most 16 MiB. It is shown to you, and not stored."
        ),
        allow_empty_file=True,
    )

    def clean_record(self) -> OpenedFile | OpenedArchive:
        data = self.cleaned_data["record"].read(LARGEST_OPENED_ARCHIVE + 1)
        try:
            return files.open_archive(data) if is_archive(data) else files.open_file(data)
        except Refused as refusal:
            raise forms.ValidationError(refusal.say(gettext)) from None


class PlaceInFileForm(forms.Form):
    # As a file, so that it counts towards the limit on uploads.
    sealed = forms.FileField()
    # In an archive, the match. Without it, the list of them.
    hand = forms.IntegerField(min_value=1, required=False)
    move = forms.IntegerField(min_value=0, required=False)

    def clean_sealed(self) -> tuple[OpenedFile | OpenedArchive, str]:
        sealed = self.cleaned_data["sealed"].read(2 * LARGEST_OPENED_ARCHIVE)
        sealed = sealed.decode(errors="replace")
        try:
            return files.unseal(sealed), files.key_of(sealed)
        except BadSignature:
            raise forms.ValidationError(gettext("Open the file again.")) from None
