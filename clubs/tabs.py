"""A club's tabs, by who is reading."""

from uuid import UUID

from django.utils.translation import gettext as _

from frame.tabs import Tab, Tabs, tabs_of


def club_tabs(
    club: UUID, current: str, may_referee: bool, may_organize: bool, may_see_details: bool
) -> Tabs:
    groups = {
        _("Club activities"): [
            Tab("tournaments", _("Tournaments"), "club"),
            Tab("tonight", _("Tonight"), "tonight"),
            Tab("tables", _("Tables"), "club_tables"),
            Tab("online", _("Online"), "rooms"),
            Tab("desk", _("Referee's desk"), "club_desk", may_referee),
        ],
        _("Results"): [
            Tab("seasons", _("Seasons"), "seasons"),
            Tab("ratings", _("Ratings"), "ratings"),
            Tab("series", _("Series"), "club_series"),
            Tab("hands", _("Recorded hands"), "club_hands"),
            Tab("past_events", _("Earlier events"), "past_events"),
            Tab("year", _("The club's year"), "club_year", may_see_details),
        ],
        _("Members and staff"): [
            Tab("members", _("Members"), "members"),
            Tab("staff", _("Staff"), "staff", may_organize),
        ],
    }
    own: tuple[str, ...]
    if may_organize:
        own = ("members", "seasons")
    else:
        own = ("tables", "desk") if may_referee else ("online", "seasons", "ratings")
    return tabs_of(club, groups, ("tournaments", "tonight", *own), current)
