"""The members' list as a table that reads back in unchanged."""

from django.utils.translation import gettext as _

from clubs.models import Club
from clubs.queries import all_members_of
from sheets.writing import Cell, ExportTable


def labels() -> dict[str, str]:
    return {
        "number": _("Member number"),
        "name": _("Name"),
        "unit": _("Unit"),
        "phone": _("Phone"),
        "sex": _("Sex"),
        "birth_year": _("Birth year"),
        "joined": _("Date of joining"),
        "left": _("Date of leaving"),
    }


def members_table(club: Club) -> ExportTable:
    """Former members too, each with the day of leaving."""
    rows: list[list[Cell]] = [
        [
            *(each.number, each.person.name, each.unit, each.phone, str(each.get_sex_display())),
            *(each.birth_year, each.joined, each.left),
            *(each.extra.get(heading) for heading in club.columns),
        ]
        for each in all_members_of(club.id)
    ]
    return ExportTable(_("Members"), [*labels().values(), *club.columns], rows)
