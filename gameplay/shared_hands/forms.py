from django import forms

from ledger.forms import CommandForm


class SharingForm(CommandForm):
    # The page has a form for each kind of link.
    with_names = forms.BooleanField(required=False)
