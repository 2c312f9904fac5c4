"""The year as one workbook."""

from django.http import HttpResponse
from django.utils.translation import gettext as _

from clubs.models import Club
from clubs.rosters.downloads import attachment
from frame.phrases import phrase
from gameplay.rules.registry import game_named
from sheets.writing import Cell, ExportTable, to_xlsx
from tournaments.club_year.figures import SEXES, Tally, Year
from tournaments.domain.age_bands import AGE_BANDS

HOW_IT_COUNTS = phrase(
    "Play counts on the day when it took place. A player counts once, under the unit that they "
    "last played for in the year, or else the one on the club's list. An attendance is one player "
    "at one event or club night. Club tables played on one day are a club night. An age is the one "
    "reached in the year."
)


def headline(year: Year) -> list[tuple[str, int]]:
    return [
        (_("Events held"), len(year.events)),
        (_("Club nights held"), len(year.nights)),
        (_("People who played"), year.total.players),
        (_("Attendances"), year.total.attendances),
        (_("Units that took part"), year.named_units),
    ]


def download_year(club: Club, year: Year) -> HttpResponse:
    tables = (_summary(club, year), _units(year), _months(year), _events(year), _nights(year))
    title = _("The year %(year)s in figures") % {"year": year.year}
    return attachment(to_xlsx(*tables, _players(year)), club.name, title, "xlsx")


def _summary(club: Club, year: Year) -> ExportTable:
    figures = [*headline(year), *zip(_tally_header()[3:], _figures(year.total)[2:], strict=True)]
    rows: list[tuple[Cell, ...]] = [(_("Club"), club.name), (_("Year"), year.year), *figures]
    return ExportTable(
        _("Overview"), [_("Item"), _("Figure")], [*rows, (), (HOW_IT_COUNTS.say(_),)]
    )


def _tally_header() -> list[str]:
    return [
        *(_("Unit"), _("People who played"), _("Attendances")),
        *(_("At events"), _("At club nights")),
        *(_("Sex not known") if key == "unknown" else SEXES[key].say(_) for key in SEXES),
        *(_age_heading(key) for key in AGE_BANDS),
    ]


def _age_heading(band: str) -> str:
    if band == "unknown":
        return _("Age not known")
    return _("Age: %(band)s") % {"band": AGE_BANDS[band].say(_)}


def _figures(tally: Tally) -> list[int]:
    attendances = [tally.attendances, tally.at_events, tally.at_nights]
    return [tally.players, *attendances, *tally.sexes.values(), *tally.age_bands.values()]


def _units(year: Year) -> ExportTable:
    rows: list[list[Cell]] = [[each.unit or _("No unit"), *_figures(each)] for each in year.units]
    return ExportTable(_("By unit"), _tally_header(), [*rows, [_("In all"), *_figures(year.total)]])


def _months(year: Year) -> ExportTable:
    header = [_("Month"), _("Events held"), _("Club nights held"), _("Attendances")]
    return ExportTable(_("By month"), header, [(m.first_day.month, *m[1:]) for m in year.months])


def _events(year: Year) -> ExportTable:
    header = [_("Date"), _("Tournament name"), _("Game"), _("People who played")]
    rows: list[list[Cell]] = [
        [
            *(each.day, each.title, game_named(each.game).name.say(_)),
            *(len(each.players), each.units),
            _("Final standings only") if each.is_by_standings else None,
        ]
        for each in year.events
    ]
    return ExportTable(_("Tournaments"), [*header, _("Units that took part"), _("Remarks")], rows)


def _nights(year: Year) -> ExportTable:
    rows = [(each.day, len(each.people)) for each in year.nights]
    return ExportTable(_("Club nights"), [_("Date"), _("People who played")], rows)


def _players(year: Year) -> ExportTable:
    header = [_("Name"), _("Unit"), _("Sex"), _("Age"), _("At events"), _("At club nights")]
    rows = [
        (
            p.name,
            p.unit,
            SEXES[p.sex].say(_),
            AGE_BANDS[p.age_band].say(_),
            p.at_events,
            p.at_nights,
        )
        for p in year.players
    ]
    return ExportTable(_("Players"), header, rows)
