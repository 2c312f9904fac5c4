"""Forms that run a command."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.utils.translation import gettext

from frame.forms import PageForm
from frame.phrases import Phrase
from frame.refusals import Refused
from ledger.notes import LONGEST_REASON
from ledger.store import Answer, CommandContext, Conflict, new_key


class CommandForm(PageForm):
    """Its hidden key makes a double click, or a resent form, count once."""

    key = forms.CharField(widget=forms.HiddenInput, initial=new_key)
    expected = forms.IntegerField(widget=forms.HiddenInput, required=False, min_value=0)
    accepts = forms.CharField(widget=forms.HiddenInput, required=False)

    conflicted = False

    def run(
        self, actor: str, command: Callable[[CommandContext, dict[str, Any]], Answer]
    ) -> Answer | None:
        """The command's answer; or None, with the cause on the form and what was typed kept."""
        if not self.is_valid():
            return None
        data = self.cleaned_data
        try:
            return command(
                CommandContext(actor, data["key"], data["expected"], data["accepts"]), data
            )
        except Refused as refusal:
            self.add_error(None, self._with_field_label(refusal).say(gettext))
            if isinstance(refusal, Conflict):
                self._renew(refusal)
            return None

    @property
    def status(self) -> int:
        return 409 if self.conflicted else super().status

    def _with_field_label(self, refusal: Refused) -> Refused:
        """Where the refusal names a key that is a box on this form, name the box."""
        text, values = refusal.cause.text, refusal.cause.values
        if refusal.line is None and (field := self.fields.get(str(values.get("key")))):
            refusal.cause = Phrase(text, {**values, "key": field.label})
        return refusal

    def _renew(self, conflict: Conflict) -> None:
        self.conflicted = True
        data = self.data.copy()  # type: ignore[attr-defined]
        data["key"] = new_key()
        if data.get("expected"):
            data["expected"] = str(conflict.length)
        self.data = data


def reason_field(label: Any, required: bool) -> forms.CharField:
    return forms.CharField(label=label, max_length=LONGEST_REASON, required=required)
