from typing import Any

from django import template

from paiju.backups import schedule

register = template.Library()


@register.inclusion_tag("backups/problem.html")
def backup_problem() -> dict[str, Any]:
    return {"problem": schedule.current_problem()}
