from django import forms
from django.core.signing import BadSignature
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from frame.forms import PageForm
from frame.refusals import Refused
from gameplay.matches.commands import LARGEST_UPLOAD
from gameplay.replay.files import OpenedFile, open_file, unseal
from gameplay.scoresheet.forms import record_field


class FileForm(PageForm):
    record = record_field(
        _("A *.paiju.jsonl file of at most 2 MiB. It is shown to you, and not stored."),
        allow_empty_file=True,
    )

    def clean_record(self) -> OpenedFile:
        try:
            return open_file(self.cleaned_data["record"].read(LARGEST_UPLOAD + 1))
        except Refused as refusal:
            raise forms.ValidationError(refusal.say(gettext)) from None


class PlaceInFileForm(forms.Form):
    # As a file, so that it counts towards the limit on uploads.
    sealed = forms.FileField()
    hand = forms.IntegerField(min_value=1)
    move = forms.IntegerField(min_value=0)

    def clean_sealed(self) -> OpenedFile:
        sealed = self.cleaned_data["sealed"].read(2 * LARGEST_UPLOAD)
        try:
            return unseal(sealed.decode(errors="replace"))
        except BadSignature:
            raise forms.ValidationError(gettext("Open the file again.")) from None
