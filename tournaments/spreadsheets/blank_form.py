"""An entry form for the units to fill in."""

from django.http import HttpResponse
from django.utils.translation import gettext as _
from openpyxl import Workbook
from openpyxl.styles import Alignment, Border, Font, Side

from clubs.rosters.downloads import attachment
from sheets.writing import ExportTable, saved, write_cell, write_table

_PLAYERS = 16
_HEADER_ROW = 3
_WIDTHS = {"A": 16, "B": 18, "C": 8, "D": 12, "E": 20, "F": 24}


def blank_form(title: str) -> HttpResponse:
    book = Workbook()
    sheet = book.worksheets[0]
    sheet.title = name = _("Entry form")
    header = [_("Team role"), _("Name"), _("Sex"), _("Birth year"), _("Phone"), _("Remarks")]
    roles = [_("Team leader"), _("Coach"), *[_("Athlete")] * _PLAYERS]
    # The empty cells are text, so that a phone typed into one keeps its digits.
    rows = [[role, *[""] * (len(header) - 1)] for role in roles]
    write_table(sheet, ExportTable(name, header, rows), _HEADER_ROW)
    write_cell(sheet, 1, 1, f"{title} {name}")
    write_cell(sheet, 2, 1, _("Unit (seal):"))
    last = _HEADER_ROW + len(rows)
    write_cell(
        sheet,
        last + 1,
        1,
        _("Note: for a leader or coach who plays, write “also plays” under Remarks."),
    )
    for cells in ("A1:F1", "B2:F2", f"A{last + 1}:F{last + 1}"):
        sheet.merge_cells(cells)
    sheet["A1"].font, sheet["A1"].alignment = Font(bold=True, size=16), Alignment("center")
    for row in sheet.iter_rows(_HEADER_ROW, last):
        for cell in row:
            cell.border = Border(*[Side("thin")] * 4)  # type: ignore[arg-type]
    for number in range(1, last + 2):
        sheet.row_dimensions[number].height = 26
    for column, width in _WIDTHS.items():
        sheet.column_dimensions[column].width = width
    return attachment(saved(book), title, name, "xlsx")
