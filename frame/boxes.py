"""A form field's value as the browser holds it, so that stored and sent values compare."""

from typing import Any

from django import forms
from django.forms.widgets import ChoiceWidget
from django.utils.choices import flatten_choices

from frame.phrases import phrase

# A tick, the values that are chosen, or a text.
Content = bool | list[str] | str


def content_of(field: forms.Field, value: Any) -> Content:
    """`value` is one that is stored, or one that was sent."""
    widget = field.widget
    if isinstance(widget, forms.CheckboxInput):
        return bool(value)
    shown = widget.format_value(field.prepare_value(value))
    if not isinstance(widget, ChoiceWidget):
        return "\n".join(str(shown or "").splitlines()).strip()
    chosen = sorted(shown or ())
    if isinstance(widget, forms.Select) and chosen == [""]:
        # A list with nothing selected sends its first choice.
        return list(_labels(field))[:1]
    return chosen


def sent_in(data: Any, name: str, field: forms.Field, unsent: Any = None) -> Content:
    """A box that is locked, or is not on the page, sends nothing and counts as `unsent`."""
    if name not in data and (
        field.disabled or field.widget.value_omitted_from_data(data, {}, name)
    ):
        return content_of(field, None) if unsent is None else unsent
    return content_of(field, field.widget.value_from_datadict(data, {}, name))


def in_words(field: forms.Field, content: Content) -> object:
    if isinstance(content, bool):
        return phrase("ticked") if content else phrase("not ticked")
    if isinstance(content, list):
        labels = _labels(field)
        return [labels.get(value, "?") for value in content if value]
    return content


def merge(before: Content, typed: Content, now: Content, field: forms.Field) -> list[str]:
    """What to put in a box: the user's own changes, on top of what is stored now."""
    if getattr(field.widget, "allow_multiple_selected", False):
        old, own, new = (set(each) for each in (before, typed, now))  # type: ignore[arg-type]
        return sorted((new | (own - old)) - (old - own))
    return as_sent(now if typed == before else typed)


def as_sent(content: Content) -> list[str]:
    if isinstance(content, bool):
        return ["on"] * content
    return content if isinstance(content, list) else [content]


def _labels(field: forms.Field) -> dict[str, str]:
    choices: Any = flatten_choices(field.widget.choices)
    return {str(value): str(label) for value, label in choices}
