"""Forms that run a command: once for each time that they are opened, and only while current."""

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from typing import Any
from uuid import UUID

from django import forms
from django.utils.translation import gettext

from frame import boxes
from frame.forms import PageForm
from frame.phrases import Phrase, phrase
from frame.refusals import Refused
from ledger.notes import LONGEST_REASON
from ledger.store import Answer, CommandContext, Conflict, Precondition, execute, new_key
from ledger.versions import MOST_CHANGES_SHOWN, Premise, Version, describe_change

Premises = Callable[[], Iterable[Premise]]

# The subject of what belongs to no club: the installation's own settings and jobs.
SITE = UUID(int=0)


class CommandForm(PageForm):
    """Its hidden key makes a repeat count once, and its hidden version stops it when it is stale.

    A form that edits is given `stored`, which reads its boxes' values. `rests_on` reads whatever
    else it depends on. Each is called again under the command's lock, so it must read afresh, and
    the view must have checked that the user may see what it reads.
    """

    key = forms.CharField(widget=forms.HiddenInput, initial=new_key)
    expected = forms.CharField(widget=forms.HiddenInput, required=False)
    accepts = forms.CharField(widget=forms.HiddenInput, required=False)

    conflicted = False

    def __init__(
        self,
        *args: Any,
        stored: Callable[[], Mapping[str, Any]] | None = None,
        rests_on: Premises = tuple,
        **kwargs: Any,
    ) -> None:
        super().__init__(*args, **kwargs)
        self._stored, self._rests_on = stored, rests_on
        values = stored() if stored else {}
        self.initial = {**self.initial, **values}
        if not self.is_bound:
            # Read now, so that it is no newer than the page. The boxes are not all made yet.
            premises = list(rests_on())
            self.initial["expected"] = lambda: self._version(values, premises).token

    def run(
        self, actor: str, command: Callable[[CommandContext, dict[str, Any]], Answer]
    ) -> Answer | None:
        """The command's answer; or None, with the cause on the form and what was typed kept."""
        if not self.is_bound:
            return None
        if self.is_valid():
            data, precondition = self.cleaned_data, Precondition(lambda: not self._changes)
            ctx = CommandContext(actor, data["key"], None, data["accepts"], precondition)
            try:
                return command(ctx, data)
            except Refused as refusal:
                if isinstance(refusal, Conflict):
                    self._renew()
                if not (isinstance(refusal, Conflict) and self._changes):
                    self.add_error(None, self.reworded(refusal).say(gettext))
        if self._changes:
            self._show_changes()
        return None

    def run_once(
        self, actor: str, subject: UUID, action: Callable[[dict[str, Any]], object]
    ) -> Answer | None:
        """For an action that writes plain rows. `subject` is locked, and keeps the receipt."""

        def command(ctx: CommandContext, data: dict[str, Any]) -> Answer:
            def decide(ledger: object) -> None:
                action(data)

            sent = dict(self.data.lists())  # type: ignore[attr-defined]
            sent.pop("csrfmiddlewaretoken", None)
            return execute(ctx, subject, sent, decide)

        return self.run(actor, command)

    @property
    def status(self) -> int:
        return 409 if self.conflicted else super().status

    def versioned_fields(self) -> dict[str, forms.Field]:
        """The boxes that `stored` fills, by the names under which they are sent."""
        return {name: each for name, each in self.fields.items() if not each.widget.is_hidden}

    def concerns(self, label: Phrase | str) -> bool:
        """Whether a premise matters to what was typed, where that narrows what the form changes."""
        return True

    def merge_boxes(self, data: Any, before: dict[str, Any], now: dict[str, Any]) -> None:
        """Keep what the user changed in a stale form, and bring the other boxes up to date."""
        fields = self.versioned_fields()
        for name, stored in now.items():
            typed = boxes.sent_in(data, name, fields[name], before.get(name))
            data.setlist(name, boxes.merge(before.get(name, typed), typed, stored, fields[name]))

    def _version(self, values: Mapping[str, Any], premises: Iterable[Premise]) -> Version:
        fields = self.versioned_fields() if self._stored else {}
        contents = {
            name: boxes.content_of(each, values.get(name, each.initial))
            for name, each in fields.items()
        }
        return Version.of(premises, contents)

    @cached_property
    def _opened(self) -> Version | None:
        return Version.read(self.data.get("expected", ""))

    @cached_property
    def _now(self) -> Version:
        return self._version(self._stored() if self._stored else {}, self._rests_on())

    @cached_property
    def _changes(self) -> list[Phrase]:
        if not self.data.get("expected"):
            return []
        if self._opened is None:
            return [phrase("The page is too old to say what has changed.")]
        fields, before = self.versioned_fields(), self._opened.boxes
        changed = self._now.changes_since(self._opened)
        lines = [describe_change(*each) for each in changed if self.concerns(each[0])]
        for name, now in self._now.boxes.items():
            # A box that has been added since was empty.
            old = before.get(name, boxes.content_of(fields[name], None))
            if old != now:
                words = (boxes.in_words(fields[name], each) for each in (old, now))
                lines.append(describe_change(fields[name].label, *words))
            elif fields[name].disabled and boxes.sent_in(self.data, name, fields[name], now) != now:
                lines.append(
                    phrase("%(label)s can no longer be changed.", label=fields[name].label)
                )
        return lines

    def _show_changes(self) -> None:
        heading = gettext(
            "Nothing was saved, because something has changed since this page was opened. "
            "Check it, and try again."
        )
        lines = [line.say(gettext) for line in self._changes[:MOST_CHANGES_SHOWN]]
        self.add_error(None, forms.ValidationError([heading, *lines]))
        self._renew()
        self.data["expected"] = self._now.token  # type: ignore[index]
        if self._opened:
            self.merge_boxes(self.data, self._opened.boxes, self._now.boxes)

    def _renew(self) -> None:
        self.conflicted = True
        data = self.data.copy()  # type: ignore[attr-defined]
        data["key"] = new_key()
        # Hidden boxes say what the page shows, and it is about to show what stands now.
        for field in self.hidden_fields():
            if field.name in self.initial:
                data[field.name] = str(self.initial[field.name])
        self.data = data

    def reworded(self, refusal: Refused) -> Refused:
        """Where the refusal names a key that is a box on this form, name the box."""
        text, values = refusal.cause.text, refusal.cause.values
        if refusal.line is None and (field := self.fields.get(str(values.get("key")))):
            refusal.cause = Phrase(text, {**values, "key": field.label})
        return refusal


def reason_field(label: Any, required: bool) -> forms.CharField:
    return forms.CharField(label=label, max_length=LONGEST_REASON, required=required)
