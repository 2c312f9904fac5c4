"""The individuals' and the teams' standings, as the rows of a picture."""

from django.utils.translation import gettext as _

from frame.sharing.ranking import Ranking, Row
from tournaments.current import Snapshot
from tournaments.domain.state import TournamentState
from tournaments.formats.stage_names import stage_name
from tournaments.public.day import has_results
from tournaments.ranking.standings import Standing, standings, team_table
from tournaments.standings.columns import columns_of
from tournaments.standings.team_lines import team_lines


def individual_ranking(snapshot: Snapshot, through: int | None) -> Ranking:
    state = snapshot.state
    found = snapshot.once(standings, through) if has_results(state) else []
    columns = columns_of(state.regulations, found)[:2]
    has_stages = any(row.stage for row in found)
    rows = [
        Row(
            row.rank,
            row.entrant.label,
            [column.of(row.tally) for column in columns],
            _note_on(row, through),
            stage_name(state.regulations, row.stage).say(_) if has_stages else "",
        )
        for row in found
    ]
    headings = [_("Name"), *(column.label.say(_) for column in columns)]
    return _as_of(snapshot, through, _("Individual standings"), headings, rows)


def team_ranking(snapshot: Snapshot, through: int | None) -> Ranking:
    state = snapshot.state
    found = snapshot.once(team_table, through) if has_results(state) else []
    rows = [
        Row(line.rank, line.team, [line.total, line.hand_points])
        for line in team_lines(state, found)
    ]
    headings = [_("Unit"), _("Team total"), _("Hand points")]
    return _as_of(snapshot, through, _("Team standings"), headings, rows)


def rounds_counted(state: TournamentState, through: int | None = None) -> int:
    """A round that is published and has no result yet adds nothing."""
    begun = (
        each.number
        for each in state.rounds[:through]
        if any(result.scored_hands or result.confirmed for result in each.results)
    )
    return max(begun, default=0)


def _as_of(
    snapshot: Snapshot, through: int | None, kind: str, headings: list[str], rows: list[Row]
) -> Ranking:
    state = snapshot.state
    counted = rounds_counted(state, through)
    if snapshot.tournament.fingerprint and counted == rounds_counted(state):
        return Ranking(_("Final results · %(kind)s") % {"kind": kind}, headings, rows)
    subject = _("After round %(number)s · %(kind)s") % {"number": counted, "kind": kind}
    is_settled = all(r.confirmed for each in state.rounds[:counted] for r in each.results)
    return Ranking(subject, headings, rows if counted else [], provisional=not is_settled)


def _note_on(row: Standing, through: int | None) -> str:
    marks = [row.entrant.unit_name]
    if row.group:
        group, place = row.group
        marks.append(_("Group %(group)s, place %(place)s") % {"group": group, "place": place})
    if not row.rank:
        marks.insert(0, _("Disqualified"))
    elif row.entrant.withdrawn and not through:
        marks.insert(0, _("Withdrawn"))
    return " · ".join(filter(None, marks))
