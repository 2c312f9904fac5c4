"""A page's tabs: the few that its reader needs now, and the rest by group behind "more"."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple


class Tab(NamedTuple):
    name: str
    label: str
    # The name of its route, which takes the subject's id.
    route: str
    is_offered: bool = True


class Tabs(NamedTuple):
    subject: object
    row: list[Tab]
    more: dict[str, list[Tab]]


def tabs_of(
    subject: object, groups: Mapping[str, Sequence[Tab]], main: Collection[str], current: str
) -> Tabs:
    """The page that is open joins the row, so that its reader sees where they are."""
    offered = {title: [tab for tab in tabs if tab.is_offered] for title, tabs in groups.items()}
    by_name = {tab.name: tab for tabs in offered.values() for tab in tabs}
    row = [by_name[name] for name in dict.fromkeys([*main, current]) if name in by_name]
    rest = {title: [tab for tab in tabs if tab not in row] for title, tabs in offered.items()}
    return Tabs(subject, row, {title: tabs for title, tabs in rest.items() if tabs})
