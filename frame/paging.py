"""Long lists, a page at a time. `{% pager page %}` draws the links."""

from collections.abc import Sequence
from typing import Any, TypeVar

from django.core.paginator import Page, Paginator
from django.db.models import QuerySet

ROWS_A_PAGE = 100

Row = TypeVar("Row")


def page_of(
    rows: Sequence[Row] | QuerySet[Any, Row], number: int | str | None, size: int = ROWS_A_PAGE
) -> "Page[Row]":
    """A number that is no page's gives the first or the last, since a list may have shrunk."""
    return Paginator(rows, size).get_page(number)


def ranges_near(page: "Page[Any]") -> list[tuple[int, int, int] | None]:
    """The number, first row and last row of each page to link to. None stands for a gap."""
    size, count = page.paginator.per_page, page.paginator.count
    numbers = page.paginator.get_elided_page_range(page.number, on_each_side=1, on_ends=1)
    return [
        (each, (each - 1) * size + 1, min(each * size, count)) if isinstance(each, int) else None
        for each in numbers
    ]
