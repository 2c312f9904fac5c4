"""A tournament's tabs, by who is reading and how far it has come."""

from django.utils.translation import gettext as _

from frame.tabs import Tab, Tabs, tabs_of
from tournaments.domain.state import TournamentState

# The row before the first round, during play, and once it is finished.
_MAIN = {
    "organizer": (
        ("event", "control", "entries", "print"),
        ("control", "rounds", "leaderboard", "desk"),
        ("event", "leaderboard", "print", "archive"),
    ),
    "referee": (
        ("event", "control", "entries"),
        ("desk", "rounds", "leaderboard"),
        ("event", "rounds", "leaderboard"),
    ),
    "reader": (
        ("entries", "regulations"),
        ("find_seat", "rounds", "leaderboard"),
        ("find_seat", "leaderboard", "hands"),
    ),
}


def tournament_tabs(
    state: TournamentState, current: str, role: str, is_finished: bool, has_bracket: bool
) -> Tabs:
    is_staff = role != "reader"
    is_online = state.regulations.has_online_stage and not is_finished
    groups = {
        _("Before play"): [
            Tab("event", _("The event"), "event", is_staff),
            Tab("regulations", _("Regulations"), "regulations"),
            Tab("entries", _("Players"), "entries"),
            Tab("links", _("Players' links"), "player_links", is_online and role == "organizer"),
            Tab("print", _("Print"), "print", is_staff),
        ],
        _("During play"): [
            Tab("control", _("Control"), "control", is_staff),
            Tab("find_seat", _("Find my seat"), "find_seat", not is_staff),
            Tab("rounds", _("Rounds"), "tournament"),
            Tab("online", _("Online tables"), "online_tables", is_online and is_staff),
            Tab("desk", _("Referee's desk"), "desk", is_staff),
            Tab("grid", _("Enter the sheets"), "grid", is_staff and not is_finished),
            Tab("leaderboard", _("Leaderboard"), "leaderboard"),
            Tab("bracket", _("Bracket"), "bracket", has_bracket),
        ],
        _("After play"): [
            Tab("hands", _("Recorded hands"), "tournament_hands"),
            Tab("spreadsheets", _("Spreadsheets"), "spreadsheets"),
            Tab("archive", _("Archive"), "archive", is_finished),
        ],
    }
    before, during, after = _MAIN[role]
    if state.stage.online:
        before = tuple("links" if name == "print" else name for name in before)
        during = tuple("online" if name == "desk" else name for name in during)
    elif state.regulations.depth == "paper":
        # Results come in on sheets, and no table can call the desk.
        during = tuple("grid" if name == "desk" else name for name in during)
    main = after if is_finished else during if state.rounds else before
    return tabs_of(state.id, groups, main, current)
