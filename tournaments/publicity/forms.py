from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from frame.images import LARGEST_PICTURE, MEDIA_TYPES
from frame.jsonlines import MIB
from frame.uploads import limited_file_field
from ledger.forms import CommandForm
from tournaments.publicity.models import LONGEST_ANNOUNCEMENT


class AnnouncementForm(CommandForm):
    text = forms.CharField(
        label=_("New announcement"),
        help_text=_("It shows at once on the event's page, and on each player's."),
        max_length=LONGEST_ANNOUNCEMENT,
        widget=forms.Textarea(attrs={"rows": 3}),
    )


class PictureForm(CommandForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        limit = {"limit": LARGEST_PICTURE // MIB}
        too_large = gettext("A picture may be %(limit)s MiB at most.") % limit
        box = limited_file_field(LARGEST_PICTURE, too_large, label=_("Choose a picture"))
        # An iPhone then converts its own format before sending.
        box.widget.attrs["accept"] = ",".join(MEDIA_TYPES)
        self.fields["file"] = box
