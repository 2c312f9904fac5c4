from typing import Any

from django import template

from paiju.backups import schedule

register = template.Library()


@register.inclusion_tag("backups/trouble.html")
def backup_trouble() -> dict[str, Any]:
    return {"trouble": schedule.running and schedule.running.trouble}
