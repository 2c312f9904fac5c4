from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

register = template.Library()


@register.simple_tag(takes_context=True)
def leads_to(context: template.Context, control: str) -> SafeString:
    """The attributes of a link that the script points elsewhere at each step."""
    place = context["jumps"].get(control)
    if place is None:
        return format_html('data-jump="{}" role="link" aria-disabled="true"', control)
    address = f"{context['base']}{place}{context['query']}"
    return format_html('data-jump="{}" data-place="{}" href="{}"', control, place, address)
