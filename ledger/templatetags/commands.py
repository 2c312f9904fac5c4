from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from ledger.store import new_key

register = template.Library()


@register.simple_tag(takes_context=True)
def command_fields(context: template.Context, expected: int | None = None) -> SafeString:
    """The hidden fields of a form that is only a button."""
    return format_html(
        '<input type="hidden" name="csrfmiddlewaretoken" value="{}">'
        '<input type="hidden" name="key" value="{}">'
        '<input type="hidden" name="expected" value="{}">',
        context["csrf_token"],
        new_key(),
        "" if expected is None else expected,
    )
