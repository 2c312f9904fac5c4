from collections.abc import Iterable

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from ledger.forms import CommandForm
from ledger.jobs import waiting_for
from ledger.store import new_key
from ledger.versions import Premise, Version

register = template.Library()
register.filter(waiting_for)


@register.simple_tag(takes_context=True)
def command_fields(
    context: template.Context, basis: CommandForm | Iterable[Premise] = ()
) -> SafeString:
    """The hidden fields of a form laid out by hand. Its version is a form's, or of premises."""
    return format_html(
        '<input type="hidden" name="csrfmiddlewaretoken" value="{}">'
        '<input type="hidden" name="key" value="{}">'
        '<input type="hidden" name="expected" value="{}">',
        context["csrf_token"],
        new_key(),
        (basis["expected"].value() or "")
        if isinstance(basis, CommandForm)
        else Version.of(basis).token,
    )
