"""Sending a table as a spreadsheet, from a page or the API."""

import re
from dataclasses import replace
from datetime import datetime

from django.http import Http404, HttpResponse
from django.utils import timezone
from django.utils.http import content_disposition_header
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter

from sheets.writing import Cell, ExportTable, to_csv, to_xlsx

TYPES = {
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "csv": "text/csv",
}
MEDIA_TYPES = TYPES | {
    "zip": "application/zip",
    "docx": "application/vnd.openxmlformats-officedocument.wordprocessingml.document",
}
# For the schema of a route that ends in `.<str:kind>`: `reads(…, FILES, parameters=[KIND])`.
FILES = {(200, media): OpenApiTypes.BINARY for media in TYPES.values()}
KIND = OpenApiParameter("kind", location=OpenApiParameter.PATH, enum=list(TYPES))

_NOT_IN_FILE_NAME = re.compile(r'[\\/:*?"<>|\x00-\x1f\x7f]')
# A file's name has 255 bytes, and a Chinese character takes three.
_LONGEST_OWNER = 50


def download(owner: str, table: ExportTable, kind: str) -> HttpResponse:
    """`owner` is the club, tournament or season that the file is named after."""
    if kind not in TYPES:
        raise Http404
    return attachment(content_of(table, kind), owner, table.title, kind)


def content_of(table: ExportTable, kind: str) -> bytes:
    local = replace(table, rows=[[_local(cell) for cell in row] for row in table.rows])
    return to_csv(local) if kind == "csv" else to_xlsx(local)


def attachment(content: bytes, owner: str, title: str, kind: str) -> HttpResponse:
    return HttpResponse(content, headers=attachment_headers(owner, title, kind))


def attachment_headers(owner: str, title: str, kind: str) -> dict[str, str]:
    name = _NOT_IN_FILE_NAME.sub("_", f"{owner[:_LONGEST_OWNER]}-{title}.{kind}")
    return {
        "Content-Type": MEDIA_TYPES[kind] + ("; charset=utf-8" if kind == "csv" else ""),
        "Content-Disposition": content_disposition_header(True, name) or "",
        "Cache-Control": "private, no-store",
    }


def _local(cell: Cell) -> Cell:
    return timezone.localtime(cell) if isinstance(cell, datetime) else cell
